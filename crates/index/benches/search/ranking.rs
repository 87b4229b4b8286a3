//! nDCG@10. Questions alternate between a half for tuning and a half that is held out.

use std::path::Path;

use jipsa_index::{Depth, Filters, Index, Meaning};

use crate::sets::{Question, Set};
use crate::{Result, file_name, open, update, write_files};

const CUTOFF: usize = 10;

/// Each trial's name, the corpus whose questions are asked, and the corpora searched with it.
const TRIALS: [(&str, &str, &[&str]); 7] = [
    ("korquad", "korquad", &[]),
    ("ko-en", "tldr", &[]),
    ("ko-en+korean", "tldr", &["korquad"]),
    ("en-ko", "tldr-reversed", &["korquad"]),
    ("korquad+english", "korquad", &["tldr"]),
    ("scifact", "scifact", &[]),
    ("scifact+korean", "scifact", &["korquad"]),
];

pub(crate) fn run(work: &Path, chosen: &[&str]) -> Result {
    let index = open(&work.join("ranking"));
    println!("{:16} {:>7} {:>9} {:>7}", "nDCG@10", "tuning", "held out", "all");
    for (name, asked, others) in TRIALS {
        if !chosen.is_empty() && !chosen.contains(&name) {
            continue;
        }
        // Vectors outlast their folder's removal, so the trials share what was embedded.
        for folder in index.folders()? {
            index.remove_folder(&folder.path)?;
        }
        for corpus in others.iter().chain([&asked]) {
            write_files(&work.join(corpus), &load(corpus)?.documents)?;
            update(&index, &work.join(corpus), Depth::Full)?;
        }

        let folder = dunce::canonicalize(work.join(asked))?;
        let questions = load(asked)?.questions;
        let gains = questions.iter().map(|question| gain(&index, &folder, question));
        let gains = gains.collect::<Result<Vec<_>>>()?;
        let mean = |skip, step| {
            let part = gains.iter().skip(skip).step_by(step);
            part.clone().sum::<f64>() / part.count() as f64
        };
        println!("{name:16} {:7.4} {:9.4} {:7.4}", mean(0, 2), mean(1, 2), mean(0, 1));
    }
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

fn gain(index: &Index, folder: &Path, question: &Question) -> Result<f64> {
    let answer = index.search(&question.text, &Filters::default(), CUTOFF)?;
    if !matches!(answer.meaning, Meaning::Used) {
        return Err(format!("meaning played no full part: {:?}", answer.meaning).into());
    }
    let relevant: Vec<_> = question.relevant.iter().map(|&it| folder.join(file_name(it))).collect();
    let discount = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
    let found = answer.hits.iter().enumerate().filter(|(_, hit)| relevant.contains(&hit.path));
    let ideal: f64 = (0..relevant.len().min(CUTOFF)).map(discount).sum();
    Ok(found.map(|(rank, _)| discount(rank)).sum::<f64>() / ideal)
}
