//! Search by words and meaning. Every time includes embedding the question.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::figure::{Amount, Figure, Target};
use super::library;
use super::service::Service;
use crate::bench::sets::Set;
use crate::bench::times::Times;
use crate::bench::user::{User, complete_hits};

/// Each number of passages, with the milliseconds allowed for a warm search.
const SIZES: [(usize, f64); 2] = [(100_000, 30.0), (1_000_000, 100.0)];
/// From each language.
const QUESTIONS: usize = 100;
/// Every passage is compared, but only the best files get a closer look at where their words
/// stand. Asking for this many hits gives that look to all that could reach the top ten.
const THOROUGH: &str = "2000";

pub(super) fn warm(jipsa: &Path) -> Result<()> {
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    for (passages, allowed) in SIZES {
        let user = library::owner(jipsa, passages, &sets)?;
        let mut service = Service::start(&user.sandbox)?;
        let mut search = |query| service.hits("/api/search", json!({"query": query}));
        search("cells")?;
        let times = Times::of(questions(&sets, QUESTIONS), search)?;
        Figure::new(format!("Warm search in {passages} passages: p95"), times.p95())
            .judge(Target::Under(allowed));
        Figure::new("The same: exact top ten kept", Amount(100.0 * kept(&user, &sets)?, "%"))
            .judge(Target::AtLeast(95.0));
    }
    Ok(())
}

pub(super) fn fresh(jipsa: &Path) -> Result<()> {
    let sets = [Set::beir("scifact")?, Set::korquad()?];
    for (passages, _) in SIZES {
        let user = library::owner(jipsa, passages, &sets)?;
        let times = Times::of(questions(&sets, QUESTIONS / 10), |question| {
            complete_hits(user.sandbox.run(&["search", "--json", "--", question]).exits(0).json())
        })?;
        let work = format!("`jipsa search` in a fresh process, {passages} passages: median");
        Figure::new(work, times.median()).judge(Target::Under(400.0));
    }
    Ok(())
}

/// The share of a thorough search's top ten that an ordinary search has too.
fn kept(user: &User, sets: &[Set]) -> Result<f64> {
    let (mut ordinary, mut thorough) =
        (user.searcher(&[])?, user.searcher(&["--limit", THOROUGH])?);
    let (mut kept, mut wanted) = (0, 0);
    for question in questions(sets, QUESTIONS / 4) {
        let hits = ordinary.hits(question)?;
        for exact in thorough.hits(question)?.iter().take(10) {
            kept += u32::from(hits.contains(exact));
            wanted += 1;
        }
    }
    Ok(f64::from(kept) / f64::from(wanted))
}

/// So many from each set, evenly spaced.
fn questions(sets: &[Set], count: usize) -> impl Iterator<Item = &str> {
    let spaced = sets
        .iter()
        .flat_map(move |set| set.questions.iter().step_by(set.questions.len() / count).take(count));
    spaced.map(|question| question.text.as_str())
}
