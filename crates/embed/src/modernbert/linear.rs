//! Products of tokens and weights, both in eight bits.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_tensor::NdTensorView;

use super::rows::{self, Norm, TOKEN_ZERO};
use super::tensors::{Matrix, WEIGHT_ZERO};

/// Packed weights are twice as fast for a question, but packing takes as long as several, and as
/// much memory as the weights. So it waits until there have been more tokens than this.
const MOST_UNPACKED: usize = 128;
/// The kernel takes about as long for fewer tokens.
const LEAST_TOKENS: usize = 32;

/// A matrix with a row of weights for each output.
pub(super) struct Linear {
    weights: Matrix,
    scales: Vec<f32>,
    tokens_seen: AtomicUsize,
    packed: OnceLock<PackedBMatrix<i8>>,
}

/// A row for each token, with a scale of its own. Some tokens have values so large that one scale
/// for a whole text would round the others away.
#[derive(Default)]
pub(super) struct Quantized {
    values: Vec<u8>,
    scales: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Multiplier(GemmExecutor<u8, i8, i32>);

impl Linear {
    pub(super) fn new(weights: Matrix) -> Self {
        let scales = weights.scales().collect();
        Self { weights, scales, tokens_seen: AtomicUsize::new(0), packed: OnceLock::new() }
    }

    /// Counts `tokens` more, and tells whether that makes enough.
    fn repays_packing(&self, tokens: usize) -> bool {
        let tokens = tokens.max(LEAST_TOKENS);
        self.packed.get().is_some()
            || self.tokens_seen.fetch_add(tokens, Ordering::Relaxed) + tokens > MOST_UNPACKED
    }
}

impl Quantized {
    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.scales.clear();
    }

    pub(super) fn push(&mut self, row: &[f32]) {
        let start = self.values.len();
        self.values.resize(start + row.len(), 0);
        self.scales.push(rows::quantize(row, &mut self.values[start..]));
    }

    /// Becomes the rows of `values`, each normalized first if there is a `norm`.
    pub(super) fn fill(&mut self, values: &[f32], width: usize, norm: Option<&Norm>) {
        self.clear();
        let mut row = vec![0.0; width];
        for original in values.chunks_exact(width) {
            row.copy_from_slice(original);
            norm.inspect(|norm| norm.apply(&mut row));
            self.push(&row);
        }
    }
}

impl Multiplier {
    /// Visits each token's outputs in turn. `products` is room to work in.
    ///
    /// The sums are of integers, so the two ways to get them give the very same result.
    pub(super) fn each_row(
        &self,
        linear: &Linear,
        input: &Quantized,
        products: &mut Vec<i32>,
        mut visit: impl FnMut(usize, &mut [f32]),
    ) {
        let (tokens, outputs) = (input.scales.len(), linear.scales.len());
        products.resize(products.len().max(tokens * outputs), 0);
        let products = &mut products[..tokens * outputs];
        if linear.repays_packing(tokens) {
            self.by_packed_weights(linear, input, products);
        } else {
            self.by_mapped_weights(linear, input, products);
        }
        let mut row = vec![0.0; outputs];
        for (token, products) in products.chunks_exact(outputs).enumerate() {
            rows::restore(products, input.scales[token], &linear.scales, &mut row);
            visit(token, &mut row);
        }
    }

    fn by_packed_weights(&self, linear: &Linear, input: &Quantized, products: &mut [i32]) {
        let Matrix { shape, values, .. } = &linear.weights;
        let packed = linear.packed.get_or_init(|| {
            let signed = signed(values, WEIGHT_ZERO);
            self.0.prepack_b(NdTensorView::from_data(*shape, &signed[..]).transposed())
        });
        self.multiply(&input.values, shape[1], TOKEN_ZERO, GemmInputB::Packed(packed), products);
    }

    /// The kernel packs its left factor several times as fast as its right, so the factors change
    /// places, and the result is transposed back.
    fn by_mapped_weights(&self, linear: &Linear, input: &Quantized, products: &mut [i32]) {
        let (tokens, [outputs, inputs]) = (input.scales.len(), linear.weights.shape);
        let signed = signed(&input.values, TOKEN_ZERO);
        let right = NdTensorView::from_data([tokens, inputs], &signed[..]);
        let right = GemmInputB::Unpacked(right.transposed());
        let mut transposed = vec![0; products.len()];
        self.multiply(&linear.weights.values, inputs, WEIGHT_ZERO, right, &mut transposed);
        for (token, row) in products.chunks_exact_mut(outputs).enumerate() {
            let column = transposed.chunks_exact(tokens).map(|output| output[token]);
            row.iter_mut().zip(column).for_each(|(product, value)| *product = value);
        }
    }

    fn multiply(
        &self,
        left: &[u8],
        columns: usize,
        zero: u8,
        right: GemmInputB<'_, i8>,
        products: &mut [i32],
    ) {
        let zeros = vec![zero; left.len() / columns];
        let left = GemmInputA::Unpacked(NdTensorView::from_data([zeros.len(), columns], left));
        let a_quant = Some(QuantParams { zero_point: &zeros });
        #[expect(clippy::expect_used, reason = "the shapes were checked on loading")]
        self.0
            .gemm(products, left, right, GemmOptions { a_quant, ..GemmOptions::default() })
            .expect("the factors fit");
    }
}

fn signed(values: &[u8], zero: u8) -> Vec<i8> {
    values.iter().map(|value| value.wrapping_sub(zero).cast_signed()).collect()
}
