//! The groups that a grade gives points for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Small,
    Traps,
    Lines,
    Medium,
    Deep,
    Large,
}

impl Group {
    /// A search of every route can finish the first three, and none of the others.
    pub const ALL: [Self; 6] = [
        Self::Small,
        Self::Traps,
        Self::Lines,
        Self::Medium,
        Self::Deep,
        Self::Large,
    ];

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn about(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Small => ("small", "the samples, and every shape up to 8×8"),
            Self::Traps => (
                "traps",
                "small grids on which a tempting route is the wrong one",
            ),
            Self::Lines => ("lines", "one or two rows or columns of 200 rooms"),
            Self::Medium => ("medium", "random grids of middling size, wide and tall"),
            Self::Deep => (
                "deep",
                "traps far from the start, and rooms with many ways in",
            ),
            Self::Large => (
                "large",
                "grids of the largest size, and the largest answers",
            ),
        }
    }
}
