//! The ModernBERT encoder, on rten's matrix kernels.
//!
//! It is no ONNX graph, because a graph passes over its numbers once for each operator and must
//! repack all weights before the first text. Here a token's row is finished while it is in the
//! cache, and a question is answered from the weights as they lie on disk.

mod attention;
mod linear;
mod rows;
pub(crate) mod tensors;

use std::num::NonZero;
use std::ops::Range;
use std::path::Path;

use rten_simd::SimdUnaryOp;
use rten_vecmath::{Gelu, Silu};
use serde::{Deserialize, Serialize};

use self::attention::{Attention, Rotation};
use self::linear::{Linear, Multiplier, Quantized};
use self::rows::Norm;
use self::tensors::{Matrix, Tensors};
use crate::encoder::Pooling;
use crate::{Error, Result, json};

pub(crate) const CONFIG: &str = "modernbert.json";
pub(crate) const WORDS: &str = "embeddings.tok_embeddings.weight";

/// What matters of `config.json`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Config {
    vocab_size: usize,
    hidden_size: NonZero<u16>,
    intermediate_size: NonZero<u16>,
    hidden_activation: Activation,
    num_attention_heads: NonZero<u16>,
    num_hidden_layers: NonZero<u16>,
    norm_eps: f32,
    global_attn_every_n_layers: NonZero<u16>,
    global_rope_theta: f64,
    local_rope_theta: f64,
    /// The width of the window around a token that the other layers see.
    local_attention: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Activation {
    Gelu,
    Silu,
}

pub(crate) struct ModernBert {
    width: usize,
    activation: Activation,
    words: Matrix,
    first_norm: Norm,
    layers: Vec<Layer>,
    last_norm: Norm,
    attention: Attention,
    global: Reach,
    local: Reach,
    multiplier: Multiplier,
}

struct Layer {
    is_global: bool,
    /// The first layer has none, as the embeddings have just been normalized.
    attention_norm: Option<Norm>,
    attention_in: Linear,
    attention_out: Linear,
    mlp_norm: Norm,
    mlp_in: Linear,
    mlp_out: Linear,
}

/// How one kind of layer sees the other tokens.
struct Reach {
    rotation: Rotation,
    radius: usize,
}

/// Some texts on their way through the layers, with a row for each token and no padding.
#[derive(Default)]
struct Pass {
    /// The rows of each text.
    texts: Vec<Range<usize>>,
    states: Vec<f32>,
    // The rest is only room to work in, which each layer leaves to the next.
    input: Quantized,
    gated: Quantized,
    products: Vec<i32>,
    projections: Vec<f32>,
    context: Vec<f32>,
}

impl ModernBert {
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let config: Config = json::read(&folder.join(CONFIG))?;
        let tensors = Tensors::load(folder)?;
        let [width, inner, heads] =
            [config.hidden_size, config.intermediate_size, config.num_attention_heads]
                .map(|size| usize::from(size.get()));
        if !width.is_multiple_of(2 * heads) {
            return Err(Error::Unsupported(format!("it has {heads} heads in a width of {width}")));
        }
        let norm = |name: &str| -> Result<Norm> {
            Ok(Norm::new(tensors.vector(&format!("{name}.weight"), width)?, config.norm_eps))
        };
        let layer = |index: u16| -> Result<Layer> {
            let name = |part| format!("layers.{index}.{part}");
            let linear =
                |part, shape| tensors.matrix(&(name(part) + ".weight"), shape).map(Linear::new);
            Ok(Layer {
                is_global: index % config.global_attn_every_n_layers == 0,
                attention_norm: (index > 0).then(|| norm(&name("attn_norm"))).transpose()?,
                attention_in: linear("attn.Wqkv", [3 * width, width])?,
                attention_out: linear("attn.Wo", [width, width])?,
                mlp_norm: norm(&name("mlp_norm"))?,
                mlp_in: linear("mlp.Wi", [2 * inner, width])?,
                mlp_out: linear("mlp.Wo", [width, inner])?,
            })
        };
        let reach = |theta, radius| Reach { rotation: Rotation::new(width / heads, theta), radius };
        Ok(Self {
            width,
            activation: config.hidden_activation,
            words: tensors.matrix(WORDS, [config.vocab_size, width])?,
            first_norm: norm("embeddings.norm")?,
            layers: (0..config.num_hidden_layers.get()).map(layer).collect::<Result<_>>()?,
            last_norm: norm("final_norm")?,
            attention: Attention::new(width, heads),
            global: reach(config.global_rope_theta, usize::MAX),
            local: reach(config.local_rope_theta, config.local_attention / 2),
            multiplier: Multiplier::default(),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// For each of `texts`, the last states of those of its tokens that `pooling` reads.
    ///
    /// Every token is quantized by itself, so no text has any effect on another.
    pub(crate) fn run(&self, texts: &[&[u32]], pooling: Pooling) -> Result<Vec<Vec<f32>>> {
        let mut pass = self.start(texts)?;
        for (index, layer) in self.layers.iter().enumerate() {
            self.project(layer, &mut pass);
            let is_last = index + 1 == self.layers.len();
            let kept = if is_last { pooling.tokens() } else { usize::MAX };
            self.attend(layer, kept, &mut pass);
            self.feed_forward(layer, &mut pass);
        }
        pass.states.chunks_exact_mut(self.width).for_each(|row| self.last_norm.apply(row));
        Ok(pass.texts.iter().map(|rows| pass.states[self.numbers(rows)].to_vec()).collect())
    }

    fn start(&self, texts: &[&[u32]]) -> Result<Pass> {
        let mut pass = Pass { texts: spans(texts.iter().map(|it| it.len())), ..Pass::default() };
        for &token in texts.iter().copied().flatten() {
            let word = self.words.row(token as usize).ok_or_else(|| {
                Error::Unsupported("its tokenizer has more tokens than its weights".to_owned())
            })?;
            pass.states.extend(word);
        }
        pass.states.chunks_exact_mut(self.width).for_each(|row| self.first_norm.apply(row));
        Ok(pass)
    }

    /// Makes each token's query, key and value.
    fn project(&self, layer: &Layer, pass: &mut Pass) {
        let Pass { texts, states, input, products, projections, .. } = pass;
        input.fill(states, self.width, layer.attention_norm.as_ref());
        projections.clear();
        let mut positions = texts.iter().flat_map(|rows| 0..rows.len());
        self.multiplier.each_row(&layer.attention_in, input, products, |_, row| {
            let position = positions.next().unwrap_or_default();
            self.reach(layer).rotation.apply(position, &mut row[..2 * self.width]);
            projections.extend_from_slice(row);
        });
        self.attention.pad(projections);
    }

    /// Adds to the first `kept` tokens of each text what they see of it, and drops the others.
    fn attend(&self, layer: &Layer, kept: usize, pass: &mut Pass) {
        let Pass { texts, states, input, products, projections, context, .. } = pass;
        let shortened = spans(texts.iter().map(|rows| rows.len().min(kept)));
        context.resize(states.len(), 0.0);
        for (rows, kept) in texts.iter().zip(&shortened) {
            let projections = &projections[3 * self.width * rows.start..];
            let context = &mut context[self.numbers(kept)];
            self.attention.run(projections, rows.len(), self.reach(layer).radius, context);
            if rows != kept {
                let from = self.numbers(&(rows.start..rows.start + kept.len()));
                states.copy_within(from, kept.start * self.width);
            }
        }
        *texts = shortened;
        states.truncate(texts.last().map_or(0, |rows| rows.end * self.width));
        input.fill(&context[..states.len()], self.width, None);
        self.add_product(&layer.attention_out, input, products, states);
    }

    fn feed_forward(&self, layer: &Layer, pass: &mut Pass) {
        let Pass { states, input, gated, products, .. } = pass;
        input.fill(states, self.width, Some(&layer.mlp_norm));
        gated.clear();
        self.multiplier.each_row(&layer.mlp_in, input, products, |_, row| {
            let (signal, gate) = row.split_at_mut(row.len() / 2);
            match self.activation {
                Activation::Gelu => Gelu {}.map_mut(signal),
                Activation::Silu => Silu {}.map_mut(signal),
            }
            rows::multiply(signal, gate);
            gated.push(signal);
        });
        self.add_product(&layer.mlp_out, gated, products, states);
    }

    fn add_product(
        &self,
        linear: &Linear,
        input: &Quantized,
        products: &mut Vec<i32>,
        states: &mut [f32],
    ) {
        self.multiplier.each_row(linear, input, products, |token, change| {
            rows::add(&mut states[token * self.width..][..self.width], change);
        });
    }

    fn reach(&self, layer: &Layer) -> &Reach {
        if layer.is_global { &self.global } else { &self.local }
    }

    /// Where `rows` are among the states.
    fn numbers(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start * self.width..rows.end * self.width
    }
}

/// Consecutive ranges of these lengths.
fn spans(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut end = 0;
    let next = |length: usize| {
        end += length;
        end - length..end
    };
    lengths.map(next).collect()
}
