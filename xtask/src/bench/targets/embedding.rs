//! The speed and the exactness of embedding. Jipsa's worker and onnxruntime get the same passages,
//! and both times include tokenizing.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::figure::{Amount, Figure, Target};
use crate::bench::sets::Set;
use crate::bench::user::User;
use crate::prepare;
use crate::shell::output;

const MODEL: &str = "models--ibm-granite--granite-embedding-311m-multilingual-r2";
/// From each language.
const DOCUMENTS: usize = 12;

/// What `onnx_encoder.py` prints. Of a pair, the first is Jipsa's and the second onnxruntime's.
#[derive(Deserialize)]
struct Report {
    tokens: f64,
    seconds: HashMap<String, f64>,
    mean_cosines: [f64; 2],
    worst_cosines: [f64; 2],
}

pub(super) fn onnxruntime() -> Result<PathBuf> {
    let packages =
        ["onnx==1.24.0", "onnxruntime==1.32.0", "safetensors==0.8.0", "tokenizers==0.23.3"];
    Ok(prepare::python("onnxruntime", &packages)?.join("python"))
}

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let mut user = User::new(jipsa);
    user.fetch_model()?;
    let model = downloaded(&user)?;
    // The shared cache may hold what an earlier build made of the model.
    user.sandbox.set("HF_HOME", user.sandbox.path(".huggingface"));
    user.sandbox.set("JIPSA_EMBEDDING_MODEL", &model);
    user.fetch_model()?;
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let folder = user.write("files", sets.iter().flat_map(|set| &set.documents[..DOCUMENTS]))?;
    let mut script = user.sandbox.program(onnxruntime()?);
    script.args(["-c", include_str!("onnx_encoder.py")]).args([model, converted(&user)?, folder]);
    let report: Report = serde_json::from_str(&output(script.arg(jipsa).arg("embed-worker"))?)?;

    let rate = |name: &str| Amount(report.tokens / report.seconds[name], "");
    Figure::new("Embedding: tokens per CPU-second", rate("ours"))
        .beside("onnxruntime", rate("theirs"))
        .judge(Target::AtLeastTimesPeer(1.0));
    Figure::new("Embedding on two cores: tokens per second", rate("two_cores"))
        .beside("Jipsa on one", rate("one_core"))
        .judge(Target::AtLeastTimesPeer(1.7));
    for (which, cosines) in [("mean", report.mean_cosines), ("worst", report.worst_cosines)] {
        let [ours, theirs] = cosines.map(|cosine| Amount((1.0 - cosine) * 1e3, ""));
        Figure::new(format!("Cosine to f32, thousandths short of 1: {which}"), ours)
            .beside("onnxruntime", theirs)
            .judge(Target::AtMost(10.0));
    }
    let time = |name: &str| Amount(report.seconds[name] * 1e3, " ms");
    Figure::new("A question's vector", time("warm_question")).judge(Target::AtMost(30.0));
    Figure::new("The same from a new worker", time("cold_question")).judge(Target::AtMost(100.0));
    Ok(())
}

/// The folder of the one model that the user has converted.
fn converted(user: &User) -> Result<PathBuf> {
    let stores = user.sandbox.path(".huggingface/assets/jipsa/v1");
    let store = fs::read_dir(stores)?.next().context("no model was converted")??.path();
    let mut entries = fs::read_dir(store)?.flatten().map(|entry| entry.path());
    entries.find(|path| path.is_dir()).context("the conversion left nothing")
}

/// The folder of the model's published files.
fn downloaded(user: &User) -> Result<PathBuf> {
    let cache = output(user.sandbox.program("printenv").arg("HF_HOME"))?;
    let folder = Path::new(cache.trim()).join("hub").join(MODEL);
    let revision = fs::read_to_string(folder.join("refs/main"))?;
    Ok(folder.join("snapshots").join(revision.trim()))
}
