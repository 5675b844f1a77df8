//! What the vector kernel asks of an instruction set: to turn rows into lanes.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};

/// Sixteen run at half the speed: the addresses of their rows no longer fit in registers.
pub(super) const LANES: usize = 8;

/// Four neighbouring cells of a row.
pub(super) type Quad = [i32; 4];

/// A cell or a need for each lane.
pub(super) type Vector<L> = i32x8<<L as Lanes>::Simd>;

pub(super) trait Lanes: Copy {
    type Simd: Simd;

    fn simd(self) -> Self::Simd;

    /// Turns a quad for each lane into a vector for each of the four columns.
    fn transpose(self, quads: [&Quad; LANES]) -> [Vector<Self>; 4];
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &Quad, high: &Quad) -> i32x8<S> {
    i32x4::load_array_ref(simd, low).combine(i32x4::load_array_ref(simd, high))
}

/// Any instruction set, through operations that all of them have.
#[cfg(any(test, target_arch = "aarch64"))]
#[derive(Clone, Copy)]
pub(super) struct Portable<S>(pub S);

#[cfg(any(test, target_arch = "aarch64"))]
impl<S: Simd> Lanes for Portable<S> {
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    /// Deals the cells out like cards.
    #[inline(always)]
    fn transpose(self, [a, b, c, d, e, f, g, h]: [&Quad; LANES]) -> [i32x8<S>; 4] {
        let (even_low, odd_low) = pair(self.0, a, b).deinterleave(pair(self.0, c, d));
        let (even_high, odd_high) = pair(self.0, e, f).deinterleave(pair(self.0, g, h));
        let (first, third) = even_low.deinterleave(even_high);
        let (second, fourth) = odd_low.deinterleave(odd_high);
        [first, second, third, fourth]
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use x86::Halves;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::Avx2;

    use super::*;

    /// An instruction set that includes AVX2, which shuffles cheaply only within each half of a vector.
    #[derive(Clone, Copy)]
    pub struct Halves<S>(pub S, pub Avx2);

    impl<S: Simd> Lanes for Halves<S> {
        type Simd = S;

        #[inline(always)]
        fn simd(self) -> S {
            self.0
        }

        #[inline(always)]
        fn transpose(self, [a, b, c, d, e, f, g, h]: [&Quad; LANES]) -> [i32x8<S>; 4] {
            let Self(simd, avx2) = self;
            let halves = [
                pair(avx2, a, e),
                pair(avx2, b, f),
                pair(avx2, c, g),
                pair(avx2, d, h),
            ];
            let [first, second, third, fourth] = transpose_halves(avx2, halves);
            [
                first.to_array().simd_into(simd),
                second.to_array().simd_into(simd),
                third.to_array().simd_into(simd),
                fourth.to_array().simd_into(simd),
            ]
        }
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn transpose_halves(avx2: Avx2, rows: [i32x8<Avx2>; 4]) -> [i32x8<Avx2>; 4] {
            let [a, b, c, d] = rows;
            let left_ab = _mm256_unpacklo_epi32(a.into(), b.into());
            let left_cd = _mm256_unpacklo_epi32(c.into(), d.into());
            let right_ab = _mm256_unpackhi_epi32(a.into(), b.into());
            let right_cd = _mm256_unpackhi_epi32(c.into(), d.into());
            [
                _mm256_unpacklo_epi64(left_ab, left_cd).simd_into(avx2),
                _mm256_unpackhi_epi64(left_ab, left_cd).simd_into(avx2),
                _mm256_unpacklo_epi64(right_ab, right_cd).simd_into(avx2),
                _mm256_unpackhi_epi64(right_ab, right_cd).simd_into(avx2),
            ]
        }
    );
}
