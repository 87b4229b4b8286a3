//! nDCG@10. Questions alternate between a half for tuning and a half that is held out.

use std::path::Path;

use anyhow::{Result, ensure};
use jipsa_testkit::peers;
use serde_json::Value;

use crate::bench::sets::Set;
use crate::bench::user::{User, file_name};

const CUTOFF: usize = 10;

/// Each trial's name, the corpus whose questions are asked, and the corpora searched with it.
const TRIALS: [(&str, &str, &[&str]); 6] = [
    ("korquad", "korquad", &[]),
    ("ko-en", "tldr", &[]),
    ("ko-en+korean", "tldr", &["korquad"]),
    ("en-ko", "tldr-reversed", &["korquad"]),
    ("korquad+english", "korquad", &["tldr"]),
    ("scifact", "scifact", &[]),
];

pub(super) fn run(jipsa: &Path, chosen: &[String]) -> Result<()> {
    for name in chosen {
        ensure!(TRIALS.iter().any(|trial| trial.0 == name), "there is no trial called {name}");
    }
    let user = User::lasting(jipsa, peers::folder().join("bench-home"));
    println!("| nDCG@10 | Tuning half | Held-out half | All |\n|---|---|---|---|");
    for (name, asked, others) in TRIALS {
        if !chosen.is_empty() && !chosen.iter().any(|it| it == name) {
            continue;
        }
        user.remove_folders();
        for corpus in others {
            user.index(&user.write(corpus, load(corpus)?.documents)?, &[])?;
        }
        let Set { documents, questions } = load(asked)?;
        let folder = user.write(asked, documents)?;
        user.index(&folder, &[])?;

        let mut searcher = user.searcher(&["--limit", &CUTOFF.to_string()])?;
        let mut gains = Vec::new();
        for question in questions {
            gains.push(gain(&searcher.hits(&question.text)?, &folder, &question.relevant));
        }
        let mean = |skip, step| {
            let part = gains.iter().skip(skip).step_by(step);
            part.clone().sum::<f64>() / part.count() as f64
        };
        println!("| {name} | {:.4} | {:.4} | {:.4} |", mean(0, 2), mean(1, 2), mean(0, 1));
    }
    // KorQuAD's licence allows no changed copy to be kept.
    user.remove_folders();
    Ok(())
}

fn load(corpus: &str) -> Result<Set> {
    match corpus {
        "korquad" => Set::korquad(),
        "tldr" => Set::beir("tldr-ko-en"),
        "tldr-reversed" => Ok(Set::beir("tldr-ko-en")?.reversed()),
        name => Set::beir(name),
    }
}

fn gain(hits: &[Value], folder: &Path, relevant: &[usize]) -> f64 {
    let is_relevant = |hit: &Value| {
        relevant.iter().any(|&it| hit["path"].as_str() == folder.join(file_name(it)).to_str())
    };
    let discount = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
    let found = hits.iter().enumerate().filter(|(_, hit)| is_relevant(hit));
    let ideal: f64 = (0..relevant.len().min(CUTOFF)).map(discount).sum();
    found.map(|(rank, _)| discount(rank)).sum::<f64>() / ideal
}
