//! What a model makes of ordinary texts, which tells what its cosines are worth.
//!
//! A model may put unrelated texts at 0.1 or at 0.8, any two Korean texts closer than a text and
//! its translation, and a chatty note close to every question. Measuring that on a fixed set of
//! model-written texts gives one scale for every model and every home, however few its files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use jipsa_embed::{Embedder, Model};
use jipsa_locales::files;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::terms::is_korean;
use crate::vectors::{Probe, quantize};

/// Raise this when the same texts would give other bearings.
const REVISION: u32 = 1;

/// How widely the default model spreads unrelated texts. Any other's cosines are scaled to that.
const SPREAD: f32 = 0.085;
/// A passage's pull is its mean cosine with this many of the questions, those closest to it.
const NEIGHBOURS: usize = 16;

#[derive(Serialize, Deserialize)]
pub(crate) struct Bearings {
    question: Middles,
    document: Middles,
    /// How far a document usually is from the middle.
    reach: f32,
    scale: f32,
    questions: Vec<Landmark>,
    small_talk: Vec<Landmark>,
}

/// The mean vectors of texts in other languages, and of those in Korean.
#[derive(Serialize, Deserialize)]
struct Middles([Vec<f32>; 2]);

/// A text's direction from the middle, quantized.
type Landmark = (Vec<u8>, f32);

impl Bearings {
    /// Those of `model`. Taking them lasts a few seconds, so they are kept beside it.
    pub(crate) fn of(model: &Model, embedder: &mut Embedder) -> jipsa_embed::Result<Self> {
        let texts = texts();
        let path = model.companion(&format!("bearings-{:016x}", edition(&texts)));
        if let Some(bearings) = Self::load(&path) {
            return Ok(bearings);
        }
        let bearings = Self::take(&texts, embedder)?;
        if let Err(cause) = bearings.save(&path) {
            tracing::debug!(?path, %cause, "cannot keep the bearings");
        }
        Ok(bearings)
    }

    /// The direction in which a question differs from others in its language.
    pub(crate) fn question(&self, vector: &[f32], is_korean: bool) -> Vec<f32> {
        self.question.direction(vector, is_korean)
    }

    /// What turns the product of `question` and a passage's vector into about their closeness,
    /// without looking at the vector again.
    pub(crate) fn estimator(&self, question: &[f32]) -> impl Fn(f32, bool) -> f32 + Sync + use<> {
        let usual = self.document.0.each_ref().map(|middle| dot(question, middle));
        let scale = self.scale / self.reach;
        move |product, is_korean| (product - usual[usize::from(is_korean)]) * scale
    }

    /// How close a passage is to a question: about 0 if unrelated, and 0.4 if it is the answer.
    pub(crate) fn closeness(&self, question: &[f32], passage: &[f32], is_korean: bool) -> f32 {
        dot(question, &self.document.direction(passage, is_korean)) * self.scale
    }

    /// How close a passage is to questions that were not meant for it.
    pub(crate) fn pull(&self, passage: &[f32], is_korean: bool) -> f32 {
        self.nearness(&self.document.direction(passage, is_korean), &self.questions, NEIGHBOURS)
    }

    /// How close a question is to a command or to chat.
    pub(crate) fn small_talk(&self, question: &[f32]) -> f32 {
        self.nearness(question, &self.small_talk, 1) / self.scale
    }

    fn nearness(&self, direction: &[f32], landmarks: &[Landmark], neighbours: usize) -> f32 {
        let probe = Probe::new(direction);
        let mut cosines: Vec<_> = landmarks.iter().map(|it| probe.cosine(&it.0, it.1)).collect();
        let (closest, ..) = cosines.select_nth_unstable_by(neighbours, |a, b| b.total_cmp(a));
        closest.iter().sum::<f32>() / neighbours as f32 * self.scale
    }

    fn take(
        [documents, questions, small_talk]: &[String; 3],
        embedder: &mut Embedder,
    ) -> jipsa_embed::Result<Self> {
        let mut embed = |lines: &str| -> jipsa_embed::Result<Vec<_>> {
            // A document's line is its label and its text, as a passage has them.
            let texts: Vec<_> = lines.lines().map(|line| line.replace(" | ", "\n")).collect();
            let vectors = embedder.embed(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
            Ok(vectors.into_iter().zip(texts.iter().map(|text| is_korean(text))).collect())
        };
        let (documents, questions) = (embed(documents)?, embed(questions)?);
        let small_talk = embed(small_talk)?;
        let (document, question) = (Middles::of(&documents), Middles::of(&questions));
        let reach = mean(documents.iter().map(|it| length(&document.offset(&it.0, it.1))));

        let (documents, questions) =
            (document.directions(&documents), question.directions(&questions));
        let cosines = questions.iter().flat_map(|a| documents.iter().map(|b| dot(a, b)));
        let spread = mean(cosines.map(|cosine| cosine * cosine)).sqrt();
        let landmarks =
            |directions: Vec<Vec<f32>>| directions.iter().map(|it| quantize(it)).collect();
        Ok(Self {
            reach: reach.max(f32::EPSILON),
            scale: SPREAD / spread.max(f32::EPSILON),
            questions: landmarks(questions),
            small_talk: landmarks(question.directions(&small_talk)),
            question,
            document,
        })
    }

    fn load(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let (checksum, bytes) = bytes.split_first_chunk()?;
        postcard::from_bytes(Some(bytes).filter(|it| xxh3_64(it).to_le_bytes() == *checksum)?).ok()
    }

    /// Any process would write the same bytes, and half of them fail the checksum.
    fn save(&self, path: &Path) -> io::Result<()> {
        let bytes = postcard::to_stdvec(self).map_err(io::Error::other)?;
        let mut file = fs::File::create(path)?;
        file.write_all(&xxh3_64(&bytes).to_le_bytes())?;
        file.write_all(&bytes)
    }
}

impl Middles {
    fn of(texts: &[(Vec<f32>, bool)]) -> Self {
        Self([false, true].map(|is_korean| {
            let own = || texts.iter().filter(move |text| text.1 == is_korean);
            (0..texts[0].0.len()).map(|at| mean(own().map(|text| text.0[at]))).collect()
        }))
    }

    fn offset(&self, vector: &[f32], is_korean: bool) -> Vec<f32> {
        vector.iter().zip(&self.0[usize::from(is_korean)]).map(|(x, middle)| x - middle).collect()
    }

    fn direction(&self, vector: &[f32], is_korean: bool) -> Vec<f32> {
        let offset = self.offset(vector, is_korean);
        let length = length(&offset).max(f32::EPSILON);
        offset.into_iter().map(|x| x / length).collect()
    }

    fn directions(&self, texts: &[(Vec<f32>, bool)]) -> Vec<Vec<f32>> {
        texts.iter().map(|(vector, is_korean)| self.direction(vector, *is_korean)).collect()
    }
}

/// The documents, the questions, and commands and chat that ask for no file, each one a line.
fn texts() -> [String; 3] {
    // Another order would be another edition, which every home would have to embed.
    [
        files!("words/bearings/documents.txt").iter().rev().map(|file| file.text).collect(),
        files!("words/bearings/questions.txt").iter().rev().map(|file| file.text).collect(),
        files!("words/bearings/small-talk.txt").iter().map(|file| file.text).collect(),
    ]
}

fn edition(texts: &[String]) -> u64 {
    xxh3_64(format!("{REVISION}{}", texts.concat()).as_bytes())
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(vector: &[f32]) -> f32 {
    dot(vector, vector).sqrt()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
