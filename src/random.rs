//! Seeded random numbers that never change between releases.
//!
//! A seed must give the same grid for ever, which no crate promises, so this is
//! SplitMix64 written out.

use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..count`.
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// A cell in a range that is not empty.
    pub fn cell(&mut self, range: RangeInclusive<i32>) -> i32 {
        let count = u64::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add(self.below(count) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_splitmix64_reference_output() {
        let mut random = Random::new(0);
        assert_eq!(random.next_u64(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(random.next_u64(), 0x6e78_9e6a_a1b9_65f4);
    }

    #[test]
    fn cells_cover_their_range_and_no_more() {
        let mut random = Random::new(1);
        let seen: std::collections::BTreeSet<i32> = (0..200).map(|_| random.cell(-2..=1)).collect();
        assert!(seen.into_iter().eq(-2..=1));
    }
}
