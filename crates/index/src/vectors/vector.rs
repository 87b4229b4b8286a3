//! Vectors at one byte a number, which is a quarter of the memory and moves a cosine by 0.001.

use rten_simd::{Isa, SimdOp};

/// The byte that stands for zero. Unsigned bytes are the quicker to widen.
const ZERO: u8 = 128;

/// A vector as bytes, and what one step of them is worth.
pub(crate) fn quantize(vector: &[f32]) -> (Vec<u8>, f32) {
    let scale = step(vector, 127.0);
    (vector.iter().map(|x| ((x / scale).round() + f32::from(ZERO)) as u8).collect(), scale)
}

/// The vector that [`quantize`] was given, or zeros if damage has left it no number.
pub(super) fn restore(numbers: &[u8], scale: f32) -> Vec<f32> {
    let scale = if scale.abs() < 1.0 { scale } else { 0.0 };
    numbers.iter().map(|&x| (f32::from(x) - f32::from(ZERO)) * scale).collect()
}

/// A query's vector, ready to be held against many passages.
pub(crate) struct Probe {
    numbers: Vec<i16>,
    scale: f32,
    /// Its product with a passage of zeros.
    bias: i32,
}

impl Probe {
    pub(crate) fn new(vector: &[f32]) -> Self {
        // Few enough steps that no sum over 8,000 dimensions overflows.
        let scale = step(vector, 1023.0);
        let numbers: Vec<i16> = vector.iter().map(|x| (x / scale).round() as i16).collect();
        let bias = numbers.iter().map(|&x| i32::from(x) * i32::from(ZERO)).sum();
        Self { numbers, scale, bias }
    }

    pub(crate) fn cosine(&self, numbers: &[u8], scale: f32) -> f32 {
        let product = Product(&self.numbers, numbers).dispatch();
        let cosine = (product - self.bias) as f32 * self.scale * scale;
        // A damaged scale must not win every search until the checksums are next verified.
        if cosine.abs() < 1.1 { cosine } else { 0.0 }
    }
}

/// A dot product. As a [`SimdOp`], it is compiled for each width of vector register.
struct Product<'a>(&'a [i16], &'a [u8]);

impl SimdOp for Product<'_> {
    type Output = i32;

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) -> i32 {
        let mut sum = 0;
        for (&a, &b) in self.0.iter().zip(self.1) {
            sum += i32::from(a) * i32::from(b);
        }
        sum
    }
}

fn step(vector: &[f32], steps: f32) -> f32 {
    vector.iter().fold(f32::EPSILON, |largest, x| x.abs().max(largest)) / steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cosine_survives_quantization() {
        let unit = |phase: f32| {
            let vector: Vec<f32> = (0..384_u16).map(|i| (f32::from(i) + phase).sin()).collect();
            let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt();
            vector.iter().map(|x| x / length).collect::<Vec<_>>()
        };
        let (query, text) = (unit(0.0), unit(1.0));
        let exact: f32 = query.iter().zip(&text).map(|(a, b)| a * b).sum();

        let (numbers, scale) = quantize(&text);
        let cosine = Probe::new(&query).cosine(&numbers, scale);
        assert!((cosine - exact).abs() < 0.001, "{cosine} for {exact}");
    }
}
