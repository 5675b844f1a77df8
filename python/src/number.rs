//! The kinds of number that an array may hold.

/// A primitive number: any bits of its size are a valid value.
pub trait Number: Copy {
    /// The cell, and 0 if it is exact. With no branch, a loop over this becomes vector code.
    fn narrow(self) -> (i32, u32);

    /// The cell, unless the number is not whole or does not fit.
    fn cell(self) -> Option<i32> {
        let (cell, loss) = self.narrow();
        (loss == 0).then_some(cell)
    }
}

macro_rules! numbers {
    ($($kind:ty),*: |$value:ident| $narrow:expr) => {$(
        impl Number for $kind {
            #[inline(always)]
            fn narrow(self) -> (i32, u32) {
                let $value = self;
                $narrow
            }
        }
    )*};
}

numbers!(i8, i16, u8, u16: |value| (value.into(), 0));
numbers!(i32: |value| (value, 0));
numbers!(u32: |value| (value as i32, value >> 31));
// It fits if its high half only repeats the sign of its low half.
numbers!(i64: |value| (value as i32, ((value >> 32) as i32 ^ (value as i32 >> 31)) as u32));
numbers!(u64: |value| (value as i32, (value >> 32) as u32 | (value as u32 >> 31)));
numbers!(f32: |value| f64::from(value).narrow());
numbers!(f64: |value| (value as i32, u32::from(f64::from(value as i32) != value)));
