//! OCR beside Tesseract, each in a fresh process for each file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jipsa_testkit::{SCANS, Sandbox, data_set, share_of_words};
use serde_json::json;

use crate::bench::usage::measure;
use crate::prepare;
use crate::shell::{command, output};

const PACKAGES: &[(&str, &str)] = &[("poppler-utils", "pdftoppm"), ("tesseract-ocr", "tesseract")];

/// What an engine made of one file.
struct Outcome {
    pages: Vec<String>,
    cpu_seconds: f64,
}

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let folder = data_set("scans").context("the data set `scans` is missing")?;
    prepare::packages(PACKAGES)?;
    let model = prepare::ocr_model()?;

    println!(
        "| File | Jipsa's words | Tesseract's | Jipsa's CPU | Tesseract's |\n|---|---|---|---|---|"
    );
    let (mut our_total, mut their_total) = (0.0, 0.0);
    for (name, truth) in SCANS {
        let (file, truth) = (folder.join(name), fs::read_to_string(folder.join(truth))?);
        let (ours, theirs) = (by_jipsa(jipsa, &model, &file)?, by_tesseract(&file)?);
        let worst = |outcome: &Outcome| {
            let shares = outcome.pages.iter().map(|page| share_of_words(&truth, page));
            100.0 * shares.reduce(f64::min).unwrap_or_default()
        };
        println!(
            "| `{name}` | {:.1}% | {:.1}% | {:.2} s | {:.2} s |",
            worst(&ours),
            worst(&theirs),
            ours.cpu_seconds,
            theirs.cpu_seconds
        );
        our_total += ours.cpu_seconds;
        their_total += theirs.cpu_seconds;
    }
    println!("| All | | | {our_total:.2} s | {their_total:.2} s |");
    println!("\nJipsa took {:.2} times Tesseract's processor time.", our_total / their_total);
    Ok(())
}

/// The time is that of the whole `jipsa index`, which also draws the pages and stores their words.
fn by_jipsa(jipsa: &Path, model: &Path, file: &Path) -> Result<Outcome> {
    let mut user = Sandbox::new(jipsa);
    user.set("JIPSA_EMBEDDING_MODEL", "none");
    user.set("JIPSA_OCR_MODEL", model);
    let name = file.file_name().context("a file has a name")?;
    let copy = user.write(Path::new("Scans").join(name), fs::read(file)?);
    let (_, cost) = measure(|| Ok(user.run(&["index", "Scans"]).exits(0)))?;

    let arguments = json!({"path": copy, "max_chars": 30_000}).to_string();
    let result = user.run(&["call", "--json", "read_file", &arguments]).exits(0).json();
    let text = result["structuredContent"]["text"].as_str().context("there is no text")?;
    let pages = text.split("[page ").filter(|page| !page.is_empty()).map(str::to_owned);
    Ok(Outcome { pages: pages.collect(), cpu_seconds: cost.cpu_seconds })
}

/// It reads no PDF, and the time to draw one's pages for it isn't counted.
fn by_tesseract(file: &Path) -> Result<Outcome> {
    let drawn = tempfile::tempdir()?;
    let mut pictures: Vec<PathBuf> = vec![file.to_owned()];
    if file.extension().is_some_and(|it| it == "pdf") {
        output(
            command("pdftoppm")
                .args(["-r", "300", "-gray"])
                .arg(file)
                .arg(drawn.path().join("page")),
        )?;
        pictures = fs::read_dir(&drawn)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    }
    // It finds which way up a page is only if it is told to, which takes longer.
    let layout = if pictures.len() > 1 { "1" } else { "3" };
    let read = |picture: &PathBuf| {
        let mut tesseract = command("tesseract");
        output(tesseract.env("OMP_THREAD_LIMIT", "1").arg(picture).args(["-", "--psm", layout]))
    };
    let (pages, cost) = measure(|| pictures.iter().map(read).collect())?;
    Ok(Outcome { pages, cpu_seconds: cost.cpu_seconds })
}
