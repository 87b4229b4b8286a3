//! The rate of embedding. Jipsa's is that of a whole `jipsa index`, with its start, the model's
//! loading and the saving of vectors. onnxruntime's is of tokenizing and inference alone.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jipsa_testkit::Run;

use super::figure::{Amount, Figure, Target};
use crate::bench::sets::Set;
use crate::bench::usage::measure;
use crate::bench::user::User;
use crate::prepare;
use crate::shell::output;

const MODEL: &str = "models--sentence-transformers--paraphrase-multilingual-MiniLM-L12-v2";
/// From each language.
const DOCUMENTS: usize = 25;
/// The contenders take turns, and the best round of each counts.
const ROUNDS: usize = 3;

pub(super) fn onnxruntime() -> Result<PathBuf> {
    let packages =
        ["onnx==1.24.0", "onnxruntime==1.32.0", "safetensors==0.8.0", "tokenizers==0.23.3"];
    Ok(prepare::python("onnxruntime", &packages)?.join("python"))
}

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let mut user = User::new(jipsa);
    let model = downloaded(&user)?;
    // The shared cache may hold what an earlier build made of the model.
    user.sandbox.set("HF_HOME", user.sandbox.path(".huggingface"));
    user.sandbox.set("JIPSA_EMBEDDING_MODEL", &model);
    user.fetch_model()?;
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    let folder = user.write("files", sets.iter().flat_map(|set| &set.documents[..DOCUMENTS]))?;
    let mut peer = user.sandbox.program(onnxruntime()?);
    peer.args(["-c", include_str!("onnx_encoder.py")]).arg(model).arg(&folder);

    let (mut ours, mut theirs, mut one_core, mut two_cores) = (0.0_f64, 0.0_f64, 0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        let alone = embed(jipsa, &user, &folder, "0")?;
        (ours, one_core) = (ours.max(alone.per_cpu_second), one_core.max(alone.per_second));
        two_cores = two_cores.max(embed(jipsa, &user, &folder, "0,1")?.per_second);
        theirs = theirs.max(output(&mut peer)?.trim().parse()?);
    }
    Figure::new("Embedding: tokens per CPU-second", Amount(ours, ""))
        .beside("onnxruntime", Amount(theirs, ""))
        .judge(Target::AtLeastTimesPeer(0.85));
    Figure::new("Embedding on two cores: tokens per second", Amount(two_cores, ""))
        .beside("Jipsa on one", Amount(one_core, ""))
        .judge(Target::AtLeastTimesPeer(1.7));
    Ok(())
}

/// In tokens.
struct Rate {
    per_second: f64,
    per_cpu_second: f64,
}

fn embed(jipsa: &Path, user: &User, folder: &Path, cores: &str) -> Result<Rate> {
    fs::remove_dir_all(&user.home)?;
    user.index(folder, &["--words-only"])?;
    let mut index = user.sandbox.program("taskset");
    index.args(["--cpu-list", cores]).arg(jipsa).args(["index", "--json"]);
    let (report, cost) = measure(|| Ok(Run::from(index.output()?).exits(0).json()))?;
    let tokens = report["tokens"].as_f64().with_context(|| report.to_string())?;
    let per_second = tokens / cost.clock.as_secs_f64();
    Ok(Rate { per_second, per_cpu_second: tokens / cost.cpu_seconds })
}

/// The folder of the model's published files.
fn downloaded(user: &User) -> Result<PathBuf> {
    let cache = output(user.sandbox.program("printenv").arg("HF_HOME"))?;
    let folder = Path::new(cache.trim()).join("hub").join(MODEL);
    let revision = fs::read_to_string(folder.join("refs/main"))?;
    Ok(folder.join("snapshots").join(revision.trim()))
}
