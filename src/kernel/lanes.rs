//! What the vector kernel asks of a vector, for each instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8, i32x16};

/// Four neighbouring cells of a row.
pub(super) type Quad = [i32; 4];

/// An instruction set, used `N` lanes wide.
pub(super) trait Lanes<const N: usize>: Copy {
    type Simd: Simd;
    type Vector: SimdInt<Self::Simd, Element = i32, Array = [i32; N]>;

    fn simd(self) -> Self::Simd;

    /// Turns a quad for each lane into a vector for each of the four columns.
    fn transpose(self, quads: [&Quad; N]) -> [Self::Vector; 4];
}

/// Any instruction set, through operations that all of them have.
#[derive(Clone, Copy)]
pub(super) struct Portable<S>(pub S);

impl<S: Simd> Lanes<8> for Portable<S> {
    type Simd = S;
    type Vector = i32x8<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn transpose(self, [a, b, c, d, e, f, g, h]: [&Quad; 8]) -> [i32x8<S>; 4] {
        let simd = self.0;
        deal([
            pair(simd, a, b),
            pair(simd, c, d),
            pair(simd, e, f),
            pair(simd, g, h),
        ])
    }
}

impl<S: Simd> Lanes<16> for Portable<S> {
    type Simd = S;
    type Vector = i32x16<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn transpose(self, quads: [&Quad; 16]) -> [i32x16<S>; 4] {
        let mut packed = [i32x16::splat(self.0, 0); 4];
        for (vector, &[a, b, c, d]) in packed.iter_mut().zip(quads.as_chunks().0) {
            *vector = pair(self.0, a, b).combine(pair(self.0, c, d));
        }
        deal(packed)
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &Quad, high: &Quad) -> i32x8<S> {
    i32x4::load_array_ref(simd, low).combine(i32x4::load_array_ref(simd, high))
}

/// Deals the elements of four vectors out, like cards, into four others.
#[inline(always)]
fn deal<S: Simd, V: SimdBase<S>>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (even_low, odd_low) = a.deinterleave(b);
    let (even_high, odd_high) = c.deinterleave(d);
    let (first, third) = even_low.deinterleave(even_high);
    let (second, fourth) = odd_low.deinterleave(odd_high);
    [first, second, third, fourth]
}

/// AVX2 shuffles cheaply only within each half of a vector, which `deal` does not keep to.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use fearless_simd::Avx2;

    use super::*;

    impl Lanes<8> for Avx2 {
        type Simd = Self;
        type Vector = i32x8<Self>;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn transpose(self, [a, b, c, d, e, f, g, h]: [&Quad; 8]) -> [i32x8<Self>; 4] {
            let halves = [
                pair(self, a, e),
                pair(self, b, f),
                pair(self, c, g),
                pair(self, d, h),
            ];
            transpose_halves(self, halves)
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
