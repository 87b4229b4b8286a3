use std::ops::Range;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdUnaryOp;
use rten_tensor::Matrix;
use rten_tensor::prelude::*;
use rten_vecmath::Exp;

use super::rows::{self, LANES};
use crate::tokenizer::MAX_LENGTH;

/// The queries that are taken at once. Keys that none of them can see are left out.
const BLOCK: usize = 128;

/// Lets each token take from the others, by how well its query fits their keys.
pub(super) struct Attention {
    width: usize,
    head_width: usize,
    kernel: GemmExecutor,
}

/// Tells a token's position by turning its query and key, each pair of numbers at its own speed.
pub(super) struct Rotation {
    pairs: usize,
    cosines: Vec<f32>,
    sines: Vec<f32>,
}

impl Attention {
    pub(super) fn new(width: usize, heads: usize) -> Self {
        Self { width, head_width: width / heads, kernel: GemmExecutor::new() }
    }

    /// Adds the rows that [`run`](Self::run) reads beyond the last text, and ignores.
    pub(super) fn pad(&self, projections: &mut Vec<f32>) {
        projections.resize(projections.len() + LANES * 3 * self.width, 0.0);
    }

    /// Fills `context` with a row for each of a text's first tokens, which see `radius` tokens far.
    ///
    /// `projections` starts with a row for each of its `tokens`: queries, keys, and then values.
    pub(super) fn run(
        &self,
        projections: &[f32],
        tokens: usize,
        radius: usize,
        context: &mut [f32],
    ) {
        let near = |to: Range<usize>| {
            to.start.saturating_sub(radius)..to.end.saturating_add(radius).min(tokens)
        };
        let (mut scores, mut blend) = (Vec::new(), Vec::new());
        for (block, context) in context.chunks_mut(BLOCK * self.width).enumerate() {
            let queries = block * BLOCK..block * BLOCK + context.len() / self.width;
            let keys = near(queries.clone());
            // A row of scores fills whole registers.
            let stride = keys.len().next_multiple_of(LANES);
            for head in (0..self.width).step_by(self.head_width) {
                let part = |role: usize, first: usize, rows: usize| {
                    let start = (3 * first + role) * self.width + head;
                    matrix(&projections[start..], [rows, self.head_width], 3 * self.width)
                };
                let query = part(0, queries.start, queries.len());
                self.multiply(query, part(1, keys.start, stride).transposed(), &mut scores);
                for (query, scores) in queries.clone().zip(scores.chunks_exact_mut(stride)) {
                    let seen = near(query..query + 1);
                    scores[..seen.start - keys.start].fill(f32::MIN);
                    scores[seen.end - keys.start..].fill(f32::MIN);
                }
                rows::lower(&mut scores, stride, (self.head_width as f32).sqrt().recip());
                Exp {}.map_mut(&mut scores);
                rows::share_out(&mut scores, stride);

                let weights = matrix(&scores, [queries.len(), keys.len()], stride);
                self.multiply(weights, part(2, keys.start, keys.len()), &mut blend);
                let blends = blend.chunks_exact(self.head_width);
                for (context, blend) in context.chunks_exact_mut(self.width).zip(blends) {
                    context[head..][..blend.len()].copy_from_slice(blend);
                }
            }
        }
    }

    fn multiply(&self, left: Matrix<'_>, right: Matrix<'_>, product: &mut Vec<f32>) {
        product.resize(left.size(0) * right.size(1), 0.0);
        let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
        #[expect(clippy::expect_used, reason = "both factors are cut from the same tokens")]
        self.kernel.gemm(product, left, right, GemmOptions::default()).expect("the factors fit");
    }
}

impl Rotation {
    pub(super) fn new(head_width: usize, theta: f64) -> Self {
        let pairs = head_width / 2;
        let speeds: Vec<_> = (0..pairs).map(|at| theta.powf(-(at as f64) / pairs as f64)).collect();
        let (sines, cosines) = (0..MAX_LENGTH)
            .flat_map(|position| speeds.iter().map(move |speed| (position as f64 * speed) as f32))
            .map(f32::sin_cos)
            .unzip();
        Self { pairs, cosines, sines }
    }

    pub(super) fn apply(&self, position: usize, heads: &mut [f32]) {
        let angles = position * self.pairs..(position + 1) * self.pairs;
        rows::rotate(heads, &self.cosines[angles.clone()], &self.sines[angles]);
    }
}

#[expect(clippy::expect_used, reason = "the projections are padded")]
fn matrix(values: &[f32], shape: [usize; 2], stride: usize) -> Matrix<'_> {
    Matrix::from_slice_with_strides(shape, values, [stride, 1]).expect("the rows are all there")
}
