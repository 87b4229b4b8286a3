//! The ModernBERT encoder as an int8 graph.

use std::num::NonZero;

use serde::Deserialize;

use super::graph::{Attribute, Value};
use super::network::Network;
use crate::Result;
use crate::encoder::Pooling;
use crate::tokenizer::MAX_LENGTH;

/// The first with `Attention` and `RotaryEmbedding`.
const OPERATOR_SET: i64 = 23;

pub(super) fn write(config: &Config, pooling: Pooling, network: Network<'_>) -> Result<()> {
    let mut model = ModernBert { config, network };
    let tokens = model.network.graph.token_input("input_ids");
    let length = model.network.length(&tokens);
    let global = model.reach(&length, config.global_rope_theta, None)?;
    let local = model.reach(&length, config.local_rope_theta, Some(config.local_attention / 2))?;

    let words = model.network.look_up("embeddings.tok_embeddings.weight", &tokens)?;
    let mut states = model.normalize("embeddings.norm", &words)?;
    for layer in 0..config.num_hidden_layers {
        let reach = if layer % config.global_attn_every_n_layers == 0 { &global } else { &local };
        let is_last = layer + 1 == config.num_hidden_layers;
        let rows = match pooling {
            Pooling::FirstToken if is_last => Rows::First,
            _ => Rows::All,
        };
        states = model.attention(layer, &states, reach, rows)?;
        states = model.feed_forward(layer, &states)?;
    }
    let states = model.normalize("final_norm", &states)?;
    model.network.graph.finish(states, OPERATOR_SET)
}

#[derive(Deserialize)]
pub(super) struct Config {
    hidden_size: u16,
    intermediate_size: u16,
    hidden_activation: Activation,
    num_attention_heads: NonZero<u16>,
    num_hidden_layers: u16,
    norm_eps: f32,
    global_attn_every_n_layers: NonZero<u16>,
    global_rope_theta: f64,
    local_rope_theta: f64,
    /// The width of the window around a token that the other layers see.
    local_attention: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Activation {
    Gelu,
    Silu,
}

struct ModernBert<'a> {
    config: &'a Config,
    network: Network<'a>,
}

/// How one kind of layer sees the other tokens, cut to the text's length once for all of them.
struct Reach {
    cosines: Value,
    sines: Value,
    mask: Option<Value>,
}

/// The tokens whose states are wanted of a layer.
#[derive(Clone, Copy)]
enum Rows {
    All,
    First,
}

impl ModernBert<'_> {
    fn reach(&mut self, length: &Value, theta: f64, radius: Option<usize>) -> Result<Reach> {
        let pairs = usize::from(self.config.hidden_size / self.config.num_attention_heads / 2);
        let mut rotary = |function: fn(f64) -> f64| -> Result<Value> {
            let table = table(pairs, |position, pair| {
                function(position as f64 / theta.powf(pair as f64 / pairs as f64)) as f32
            });
            let table = self.network.graph.floats(&[1, MAX_LENGTH, pairs], &table)?;
            Ok(self.network.first(length, &table, 1))
        };
        let (cosines, sines) = (rotary(f64::cos)?, rotary(f64::sin)?);
        let mask = radius.map(|radius| self.mask(length, radius)).transpose()?;
        Ok(Reach { cosines, sines, mask })
    }

    /// What is added to the scores to hide the tokens that are further away than `radius`.
    fn mask(&mut self, length: &Value, radius: usize) -> Result<Value> {
        let hidden = |a: usize, b| if a.abs_diff(b) > radius { f32::NEG_INFINITY } else { 0.0 };
        let table = self.network.graph.floats(&[MAX_LENGTH; 2], &table(MAX_LENGTH, hidden))?;
        let rows = self.network.first(length, &table, 0);
        Ok(self.network.first(length, &rows, 1))
    }

    fn attention(
        &mut self,
        layer: u16,
        states: &Value,
        reach: &Reach,
        rows: Rows,
    ) -> Result<Value> {
        let normal = match layer {
            // The embeddings have just been normalized.
            0 => states.clone(),
            _ => self.normalize(&format!("layers.{layer}.attn_norm"), states)?,
        };
        let input = self.network.quantize(&normal);
        let name = format!("layers.{layer}.attn.Wqkv.weight");
        let width = usize::from(self.config.hidden_size);
        let queries = self.network.project(&name, 0..width, &input)?;
        let keys = self.network.project(&name, width..2 * width, &input)?;
        let values = self.network.project(&name, 2 * width..3 * width, &input)?;

        let (queries, keys) = (self.rotate(&queries, reach), self.rotate(&keys, reach));
        let queries = self.select(rows, &queries);
        let mask = reach.mask.as_ref().map(|mask| self.select(rows, mask));
        let inputs: Vec<_> = [&queries, &keys, &values].into_iter().chain(&mask).collect();
        let heads = [("q_num_heads", self.heads()), ("kv_num_heads", self.heads())];
        let [context] = self.network.graph.node("Attention", &inputs, &heads);

        let input = self.network.quantize(&context);
        let name = format!("layers.{layer}.attn.Wo.weight");
        let change = self.network.project(&name, 0..width, &input)?;
        let states = self.select(rows, states);
        Ok(self.network.graph.op("Add", &[&states, &change]))
    }

    fn feed_forward(&mut self, layer: u16, states: &Value) -> Result<Value> {
        let normal = self.normalize(&format!("layers.{layer}.mlp_norm"), states)?;
        let input = self.network.quantize(&normal);
        let name = format!("layers.{layer}.mlp.Wi.weight");
        let inner = usize::from(self.config.intermediate_size);
        let signal = self.network.project(&name, 0..inner, &input)?;
        let gate = self.network.project(&name, inner..2 * inner, &input)?;
        let signal = self.activate(&signal);
        let gated = self.network.graph.op("Mul", &[&signal, &gate]);
        let change = self.project_by_token(&format!("layers.{layer}.mlp.Wo.weight"), &gated)?;
        Ok(self.network.graph.op("Add", &[states, &change]))
    }

    /// Gives each token a scale of its own. A few tokens have values so large here that one scale
    /// for the whole text would round the others away.
    fn project_by_token(&mut self, name: &str, states: &Value) -> Result<Value> {
        let graph = &mut self.network.graph;
        let (last, least) = (graph.indices(&[-1]), graph.floats(&[], &[1e-20])?);
        let magnitudes = graph.op("Abs", &[states]);
        let largest = graph.op("ReduceMax", &[&magnitudes, &last]);
        let scales = graph.op("Add", &[&largest, &least]);
        let factors = graph.op("Reciprocal", &[&scales]);
        let level = graph.op("Mul", &[states, &factors]);
        let input = self.network.quantize(&level);
        let product = self.network.project(name, 0..self.config.hidden_size.into(), &input)?;
        Ok(self.network.graph.op("Mul", &[&product, &scales]))
    }

    fn activate(&mut self, value: &Value) -> Value {
        let graph = &mut self.network.graph;
        match self.config.hidden_activation {
            Activation::Gelu => graph.op("Gelu", &[value]),
            Activation::Silu => {
                let sigmoid = graph.op("Sigmoid", &[value]);
                graph.op("Mul", &[value, &sigmoid])
            }
        }
    }

    fn rotate(&mut self, value: &Value, Reach { cosines, sines, .. }: &Reach) -> Value {
        let heads = ("num_heads", self.heads());
        self.network.graph.op_with("RotaryEmbedding", &[value, cosines, sines], heads)
    }

    fn select(&mut self, rows: Rows, value: &Value) -> Value {
        match rows {
            Rows::All => value.clone(),
            Rows::First => {
                let one = self.network.graph.indices(&[1]);
                self.network.first(&one, value, -2)
            }
        }
    }

    fn normalize(&mut self, name: &str, states: &Value) -> Result<Value> {
        let gain = self.network.vector(&format!("{name}.weight"))?;
        let epsilon = ("epsilon", Attribute::Float(self.config.norm_eps));
        Ok(self.network.graph.op_with("LayerNormalization", &[states, &gain], epsilon))
    }

    fn heads(&self) -> Attribute<'static> {
        Attribute::Int(self.config.num_attention_heads.get().into())
    }
}

/// A matrix with a row for each position in the longest text.
fn table(columns: usize, cell: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    (0..MAX_LENGTH * columns).map(|at| cell(at / columns, at % columns)).collect()
}
