//! What stands side by side on a page.

use super::{Extent, bidi};

// Distances in ems.
/// Kerning stays below this, and the narrowest spaces of justified text above.
pub(super) const WORD_GAP: f64 = 0.14;
/// A space is narrower than this, even a typewriter's.
pub(super) const SPACE: f64 = 0.75;
/// No space between words is as wide, unless it is stretched.
pub(super) const WIDE_GAP: f64 = 1.5;
/// Baselines within this of each other are one row.
const SAME_ROW: f64 = 0.45;
/// A value that is printed onto a form may miss its label's baseline by this.
pub(super) const ASKEW: f64 = 0.8;
/// Edges within this of each other line up.
const FLUSH: f64 = 0.1;

const BULLETS: &str = "•◦▪▫■□●○‣⁃·∙◆◇▶►➢※";

/// Words that belong together: a line of a paragraph, or of a cell.
#[derive(Clone)]
pub(super) struct Phrase {
    /// From left to right.
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) across: Extent,
    pub(super) baseline: f64,
    pub(super) em: f64,
    /// Its place in the order of drawing.
    pub(super) order: usize,
    /// Whether one space parts it from what was drawn before it.
    pub(super) after_space: bool,
    /// Whether one instruction drew it and what came before it.
    pub(super) in_run: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Printed,
    /// The value of a form's field.
    Field,
    /// Holds the place of the ruled table with this index, and has no text.
    Table(usize),
}

/// Phrases on one baseline, from left to right. There is at least one.
pub(super) struct Row {
    pub(super) phrases: Vec<Phrase>,
}

/// Sorts phrases into rows, and leaves them as they are.
pub(super) fn gather(mut phrases: Vec<Phrase>) -> Vec<Row> {
    phrases.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Row> = Vec::new();
    for phrase in phrases {
        match rows.last_mut() {
            Some(row) if phrase.baseline - row.baseline() <= SAME_ROW * phrase.em.min(row.em()) => {
                row.phrases.push(phrase);
            }
            _ => rows.push(Row { phrases: vec![phrase] }),
        }
    }
    join_askew(&mut rows);
    for row in &mut rows {
        row.phrases.sort_by(|a, b| a.across.start.total_cmp(&b.across.start));
    }
    rows
}

/// Makes one of two rows that stand side by side and nearly level, and apart from all others.
fn join_askew(rows: &mut Vec<Row>) {
    let is_apart = |rows: &[Row], upper: usize| {
        rows.get(upper).zip(rows.get(upper.wrapping_add(1))).is_none_or(|(a, b)| a.step_to(b) > 1.1)
    };
    for at in (1..rows.len()).rev() {
        let (upper, lower) = (&rows[at - 1], &rows[at]);
        let is_free =
            |it: &Phrase| !upper.phrases.iter().any(|above| above.across.overlaps(it.across));
        if upper.step_to(lower) < ASKEW
            && is_apart(rows, at)
            && is_apart(rows, at.wrapping_sub(2))
            && lower.phrases.iter().all(is_free)
        {
            let lower = rows.remove(at);
            rows[at - 1].phrases.extend(lower.phrases);
        }
    }
}

/// The text of phrases that stand in one row.
pub(super) fn line<'a>(phrases: impl IntoIterator<Item = &'a Phrase>) -> String {
    let mut line = String::new();
    for phrase in phrases.into_iter().filter(|phrase| !phrase.text.is_empty()) {
        line.extend([if line.is_empty() { "" } else { " " }, &phrase.text]);
    }
    bidi::logical(line)
}

impl Row {
    pub(super) fn baseline(&self) -> f64 {
        self.phrases[0].baseline
    }

    pub(super) fn em(&self) -> f64 {
        self.phrases[0].em
    }

    /// How far down the next row is, in ems.
    pub(super) fn step_to(&self, next: &Self) -> f64 {
        (next.baseline() - self.baseline()) / self.em().max(next.em())
    }

    pub(super) fn holds_table(&self) -> bool {
        self.phrases.iter().any(|phrase| matches!(phrase.kind, Kind::Table(_)))
    }

    /// The gaps between its phrases, in ems.
    pub(super) fn gaps(&self) -> impl Iterator<Item = f64> {
        self.phrases.windows(2).map(|pair| pair[0].gap_to(&pair[1]))
    }
}

impl Phrase {
    pub(super) fn new(text: String, across: Extent, baseline: f64, em: f64) -> Self {
        Self {
            text,
            kind: Kind::Printed,
            across,
            baseline,
            em,
            order: 0,
            after_space: false,
            in_run: false,
        }
    }

    pub(super) fn gap_to(&self, next: &Self) -> f64 {
        (next.across.start - self.across.end) / self.em.max(next.em)
    }

    /// True for a line to write on.
    pub(super) fn is_blank(&self) -> bool {
        self.text.starts_with("__")
    }

    /// True for a number, an amount, a date or a time, with a short unit at most.
    pub(super) fn is_figure(&self) -> bool {
        let letters = self.text.chars().filter(|c| c.is_alphabetic()).take(4).count();
        letters <= 3 && self.text.chars().filter(|c| c.is_numeric()).nth(letters).is_some()
    }

    pub(super) fn starts_with_bullet(&self) -> bool {
        self.text.starts_with(|c| BULLETS.contains(c))
    }

    pub(super) fn starts_like(&self, other: &Self) -> bool {
        (self.across.start - other.across.start).abs() < FLUSH * self.em
    }

    pub(super) fn ends_like(&self, other: &Self) -> bool {
        (self.across.end - other.across.end).abs() < FLUSH * self.em
    }

    pub(super) fn is_centred_like(&self, other: &Self) -> bool {
        (self.across.middle() - other.across.middle()).abs() < FLUSH * self.em
    }
}
