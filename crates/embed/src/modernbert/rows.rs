//! Arithmetic on rows of numbers: plain loops, compiled for each kind of vector register.

use std::iter::zip;

use rten_simd::{Isa, SimdOp};

/// The floats in the widest register.
pub(super) const LANES: usize = 16;
/// The byte that stands for zero in a quantized token.
pub(super) const TOKEN_ZERO: u8 = 128;
/// A score this far below the best counts for nothing. Still lower ones would give subnormal
/// numbers, which slow some processors down.
const LOWEST_SCORE: f32 = -60.0;

/// Runs a loop that is compiled once for each instruction set, with the best that is present.
macro_rules! vectorized {
    ($body:expr) => {
        Vectorized::run(
            #[inline(always)]
            || $body,
        )
    };
}

/// Layer normalization without a bias.
pub(super) struct Norm {
    gains: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub(super) fn new(gains: Vec<f32>, epsilon: f32) -> Self {
        Self { gains, epsilon }
    }

    pub(super) fn apply(&self, row: &mut [f32]) {
        vectorized!({
            let mean = sum(row, |value| value) / row.len() as f32;
            let variance = sum(row, |value| (value - mean) * (value - mean)) / row.len() as f32;
            let factor = (variance + self.epsilon).sqrt().recip();
            for (value, gain) in zip(row, &self.gains) {
                *value = (*value - mean) * factor * gain;
            }
        });
    }
}

pub(super) fn add(row: &mut [f32], other: &[f32]) {
    vectorized!(for (value, other) in zip(row, other) {
        *value += other;
    });
}

pub(super) fn multiply(row: &mut [f32], other: &[f32]) {
    vectorized!(for (value, other) in zip(row, other) {
        *value *= other;
    });
}

/// Rounds `row` to `bytes`, and gives the factor that restores it.
pub(super) fn quantize(row: &[f32], bytes: &mut [u8]) -> f32 {
    // Adding this leaves the rounded number in a float's last bits, far sooner than a cast does.
    const ROUNDER: f32 = ((3 << 22) + TOKEN_ZERO as u32) as f32;
    vectorized!({
        // The bits of magnitudes are in the same order as they, and are compared faster.
        let largest = row.iter().fold(0, |largest, value| value.abs().to_bits().max(largest));
        let scale = (f32::from_bits(largest) / f32::from(i8::MAX)).max(f32::MIN_POSITIVE);
        let factor = scale.recip();
        for (byte, value) in zip(bytes, row) {
            *byte = (value * factor + ROUNDER).to_bits() as u8;
        }
        scale
    })
}

/// Turns a token's `products` back into floats, given its `scale` and those of the weights.
pub(super) fn restore(products: &[i32], scale: f32, scales: &[f32], row: &mut [f32]) {
    vectorized!(for (value, (&product, own)) in zip(row, zip(products, scales)) {
        *value = product as f32 * own * scale;
    });
}

/// In each head, turns the pairs that its first and its second half make.
pub(super) fn rotate(heads: &mut [f32], cosines: &[f32], sines: &[f32]) {
    vectorized!(for head in heads.chunks_exact_mut(2 * cosines.len()) {
        let (xs, ys) = head.split_at_mut(cosines.len());
        for ((x, y), (cos, sin)) in zip(zip(xs, ys), zip(cosines, sines)) {
            (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
        }
    });
}

/// The step of a softmax before the exponentials: makes the best score of each row zero, and
/// scales the others.
pub(super) fn lower(scores: &mut [f32], width: usize, factor: f32) {
    vectorized!(for row in scores.chunks_exact_mut(width) {
        let best = reduce(row, f32::MIN, |score| score, larger);
        for score in row {
            *score = larger((*score - best) * factor, LOWEST_SCORE);
        }
    });
}

/// The step after them: makes each row add up to one.
pub(super) fn share_out(weights: &mut [f32], width: usize) {
    vectorized!(for row in weights.chunks_exact_mut(width) {
        let factor = sum(row, |weight| weight).recip();
        for weight in row {
            *weight *= factor;
        }
    });
}

/// One instruction, which `f32::max` is not.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn sum(row: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    reduce(row, 0.0, term, |a, b| a + b)
}

/// Joins terms lane by lane, since the compiler may not reorder arithmetic on floats by itself.
#[inline(always)]
fn reduce(
    row: &[f32],
    none: f32,
    term: impl Fn(f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let (chunks, rest) = row.as_chunks::<LANES>();
    let mut lanes = [none; LANES];
    for chunk in chunks {
        for (lane, &value) in zip(&mut lanes, chunk) {
            *lane = join(*lane, term(value));
        }
    }
    let mut joined = none;
    for value in lanes {
        joined = join(joined, value);
    }
    rest.iter().fold(joined, |joined, &value| join(joined, term(value)))
}

struct Vectorized<F>(F);

impl<T, F: FnOnce() -> T> Vectorized<F> {
    fn run(body: F) -> T {
        Self(body).dispatch()
    }
}

impl<T, F: FnOnce() -> T> SimdOp for Vectorized<F> {
    type Output = T;

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) -> T {
        self.0()
    }
}
