//! The way from brute force to one row, and a solution in each language.

/// One approach on the way. The grid has m rows and n columns.
pub struct Approach {
    pub title: &'static str,
    pub text: &'static str,
    pub formula: Option<&'static str>,
    pub time: &'static str,
    pub space: &'static str,
}

pub const OPENING: &str = "The grid has m rows and n columns. Each step mends the one before it.";

pub const APPROACHES: [Approach; 5] = [
    Approach {
        title: "Try every route",
        text: "Follow a route with a running sum. If the lowest that the sum gets is -6, the \
               knight has to start with 7. Do that for every route, and keep the least. This is \
               right, but the number of routes nearly doubles with each move: a 20×20 grid has \
               35 billion.",
        formula: None,
        time: "exponential, with C(m+n-2, m-1) routes",
        space: "O(m+n)",
    },
    Approach {
        title: "Fill a table forward, which is wrong",
        text: "Routes share rooms, so it is tempting to keep only the best way into each. But a \
               way in has two numbers: how low it has dipped, and its total. The rooms ahead \
               decide which of them matters. On [[0,-3,6],[-1,0,0],[-9,-9,-6]] the way through -1 \
               dips less, yet only the way through -3 and 6 brings health for the last room. \
               Keeping the shallower dip answers 8, where 4 is enough.",
        formula: None,
        time: "O(mn)",
        space: "O(mn)",
    },
    Approach {
        title: "Ask what lies ahead, and remember it",
        text: "Call a room's need the least health that he can walk in with and still finish. It \
               does not depend on how he got there, so one number a room is enough. He leaves by \
               the exit that needs less, and has to arrive alive. A wall is no exit, and he must \
               leave the last room with 1. Recurse from the first room, and keep each need in a \
               memo so that it is worked out once.",
        formula: Some("need = max(1, min(need right, need below) - value)"),
        time: "O(mn)",
        space: "O(mn), and m+n calls deep",
    },
    Approach {
        title: "Fill the table backward",
        text: "A need depends only on the room to the right and the room below. So go from the \
               last row up, each row from right to left, and both are ready when they are wanted. \
               Two loops replace the recursion, and the first room's need is the answer.",
        formula: None,
        time: "O(mn)",
        space: "O(mn)",
    },
    Approach {
        title: "Keep one row",
        text: "A row is read only by the row above it, so one list will do. Just before a place \
               in it is overwritten, it holds the room below, and the next place already holds \
               the room to the right. No method can be quicker by more than a constant factor, \
               since any room may change the answer.",
        formula: None,
        time: "O(mn)",
        space: "O(n)",
    },
];

/// The last approach, written out.
pub struct Listing {
    /// The judge's name for the language, then other names for it.
    pub names: &'static [&'static str],
    pub title: &'static str,
    pub comment_mark: &'static str,
    pub source: &'static str,
}

pub static LISTINGS: [Listing; 8] = [
    Listing {
        comment_mark: "#",
        ..Listing::new(
            &["python", "py"],
            "Python",
            include_str!("solutions/solution.py"),
        )
    },
    Listing::new(&["java"], "Java", include_str!("solutions/Solution.java")),
    Listing::new(
        &["cpp", "c++", "cc", "cxx"],
        "C++",
        include_str!("solutions/solution.cpp"),
    ),
    Listing::new(&["c"], "C", include_str!("solutions/solution.c")),
    Listing::new(
        &["rust", "rs"],
        "Rust",
        include_str!("solutions/solution.rs"),
    ),
    Listing::new(
        &["javascript", "js"],
        "JavaScript",
        include_str!("solutions/solution.js"),
    ),
    Listing::new(
        &["typescript", "ts"],
        "TypeScript",
        include_str!("solutions/solution.ts"),
    ),
    Listing::new(
        &["go", "golang"],
        "Go",
        include_str!("solutions/solution.go"),
    ),
];

impl Listing {
    const fn new(
        names: &'static [&'static str],
        title: &'static str,
        source: &'static str,
    ) -> Self {
        Self {
            names,
            title,
            comment_mark: "//",
            source,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_lowercase();
        let mut listings = LISTINGS.iter();
        listings.find(|listing| listing.names.contains(&name.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::examples::FORWARD_DP_TRAP;
    use crate::lesson::methods::route_count;
    use crate::lesson::wrong::forward_dp;

    #[test]
    fn the_figures_in_the_text_are_true() {
        let billions = route_count(20, 20).unwrap() / 1_000_000_000;
        assert!(APPROACHES[0].text.contains(&format!("{billions} billion")));
        let wrong = forward_dp(&FORWARD_DP_TRAP.grid()).min_health;
        let right = crate::min_health(FORWARD_DP_TRAP.rows).unwrap();
        let claim = format!("answers {wrong}, where {right} is enough");
        let text = APPROACHES[1].text;
        assert!(text.contains(&FORWARD_DP_TRAP.text()) && text.contains(&claim));
    }

    #[cfg(unix)]
    #[test]
    fn every_language_of_the_judge_has_a_listing() {
        for language in crate::judge::languages::LANGUAGES {
            assert_eq!(Listing::named(language.name).unwrap().title, language.title);
        }
    }
}
