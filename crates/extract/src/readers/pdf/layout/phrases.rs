//! Joins pieces to phrases.
//!
//! The width of a gap doesn't always tell a space from the edge of a cell: justified text has wide
//! spaces, and a tight table narrow gaps. The rows above and below do, as an edge goes on in them.

use super::rows::{self, Kind, Phrase, Row, SPACE, WORD_GAP};

// Distances in ems.
/// An accent overlaps its letter by less than this; an overflowing cell, its neighbour by more.
const OVERLAP: f64 = 1.0;
/// A figure has no accents, and overlaps what goes on with it by less than this.
const KERNING: f64 = 0.2;
/// Justified text may stretch a space to this.
const STRETCHED_SPACE: f64 = 3.0;
/// The text of a list's item starts within this of its bullet or number.
const INDENT: f64 = 3.0;
/// The next row is within this.
const NEAR: f64 = 3.5;

/// Rows of phrases, from the top down.
pub(super) fn of_pieces(pieces: Vec<Phrase>) -> Vec<Row> {
    let mut rows = rows::gather(pieces);
    rows.iter_mut().for_each(|row| row.phrases.dedup_by(is_written_over));
    let joints: Vec<Vec<_>> = (0..rows.len())
        .map(|at| rows[at].phrases.windows(2).map(|it| joint(&it[0], &it[1], &rows, at)).collect())
        .collect();
    for (row, joints) in rows.iter_mut().zip(joints) {
        let mut joints = joints.into_iter();
        row.phrases.dedup_by(|next, last| {
            let joint = joints.next().flatten();
            match joint {
                Some(between) => append(last, between, next),
                // What overflows a cell isn't in the next one's column.
                None => last.across.end = last.across.end.min(next.across.start),
            }
            joint.is_some()
        });
        join_markers(&mut row.phrases);
    }
    rows
}

/// True if the two are one: text that is drawn twice to make it bold, or a value on its blank.
/// `last` is then left with the text.
fn is_written_over(next: &mut Phrase, last: &mut Phrase) -> bool {
    if next.across.start >= last.across.end {
        return false;
    }
    let is_shared =
        last.across.contains(next.across.middle()) || next.across.contains(last.across.middle());
    if is_shared && last.is_blank() {
        last.clone_from(next);
        return true;
    }
    let is_in_place = next.across.start - last.across.start < WORD_GAP * last.em;
    (is_shared && next.is_blank())
        || (is_in_place && last.text == next.text && !last.text.is_empty())
}

/// What joins two neighbours in the row at index `at`, or `None` if they are two phrases.
fn joint(last: &Phrase, next: &Phrase, rows: &[Row], at: usize) -> Option<&'static str> {
    let gap = last.gap_to(next);
    let is_spaced = next.after_space && next.order == last.order + 1;
    let starts_with_digit = next.text.starts_with(|c: char| c.is_ascii_digit());
    let is_joined = match gap {
        _ if last.kind != Kind::Printed || next.kind != Kind::Printed => false,
        ..=0.0 => gap > if last.is_figure() && !next.in_run { -KERNING } else { -OVERLAP },
        ..SPACE if is_spaced || (next.in_run && !(starts_with_digit && last.is_figure())) => true,
        ..SPACE => !is_narrow_edge(last, next, rows, at),
        ..STRETCHED_SPACE => {
            (is_spaced || (next.in_run && gap < rows::WIDE_GAP))
                && !is_wide_edge(last, next, rows, at)
        }
        _ => false,
    };
    is_joined.then_some(if is_spaced || gap > WORD_GAP { " " } else { "" })
}

/// True if the gap goes on in a row beside this one, and neither has text across it.
fn is_wide_edge(last: &Phrase, next: &Phrase, rows: &[Row], at: usize) -> bool {
    let middle = last.across.end.midpoint(next.across.start);
    let is_crossed = |row: &Row| row.phrases.iter().any(|it| it.across.contains(middle));
    let goes_on = |row: &Row| gap_at(row, middle).is_some_and(|(a, b)| a.gap_to(b) >= SPACE);
    let beside = || neighbours(rows, at, 1);
    beside().any(goes_on) && beside().all(|row| !is_crossed(row) || row.phrases.len() == 1)
}

/// True if two nearby rows have the same edge there, and it is plainly one in either of them.
fn is_narrow_edge(last: &Phrase, next: &Phrase, rows: &[Row], at: usize) -> bool {
    let middle = last.across.end.midpoint(next.across.start);
    let gaps = neighbours(rows, at, if last.is_figure() { 8 } else { 4 })
        .filter_map(|row| gap_at(row, middle));
    let is_same = |a: &Phrase, b: &Phrase| {
        let is_wide = a.gap_to(b) > 1.0;
        (is_wide || !b.after_space) && (b.starts_like(next) || a.ends_like(last) || is_wide)
    };
    let (mut same, mut wide, mut figures) = (0, 0, 0);
    for (a, b) in gaps.filter(|(a, b)| is_same(a, b)) {
        same += 1;
        wide += u32::from(a.gap_to(b) > 1.0 && (b.starts_like(next) || a.ends_like(last)));
        figures += u32::from(a.ends_like(last) && a.text.len() > 4 && a.is_figure());
    }
    let enough = if last.is_figure() && next.is_figure() { 1 } else { 2 };
    same >= enough && (wide > 0 || (figures > 0 && last.is_figure()))
}

/// The rows that are at most `reach` rows away.
fn neighbours(rows: &[Row], at: usize, reach: usize) -> impl Iterator<Item = &Row> {
    let others = rows[at.saturating_sub(reach)..at].iter().chain(rows[at + 1..].iter().take(reach));
    others.filter(move |row| rows[at].step_to(row).abs() < NEAR * reach as f64)
}

/// The pieces on either side of a place at which the row is blank.
fn gap_at(row: &Row, place: f64) -> Option<(&Phrase, &Phrase)> {
    let after = row.phrases.partition_point(|it| it.across.start < place);
    let before = &row.phrases[after.checked_sub(1)?];
    (before.across.end < place).then_some((before, row.phrases.get(after)?))
}

/// Gives each bullet and check box its text, and so the number that starts a row.
fn join_markers(phrases: &mut Vec<Phrase>) {
    let mut is_first = true;
    phrases.dedup_by(|item, marker| {
        let reach = match &*marker.text {
            "☐" | "☑" => rows::WIDE_GAP,
            text if marker.starts_with_bullet() && text.chars().count() == 1 => INDENT,
            text if is_first && is_list_label(text) => INDENT,
            _ => f64::NEG_INFINITY,
        };
        is_first = false;
        let is_item = marker.gap_to(item) < reach
            && item.kind == Kind::Printed
            && item.text.chars().count() > 1
            && !item.is_figure();
        if is_item {
            append(marker, " ", item);
        }
        is_item
    });
}

/// True for `-`, `①`, `2.`, `1.2.`, `(a)` or `가.`, and for an unknown sign.
fn is_list_label(text: &str) -> bool {
    let is_short =
        |part: &str| part.chars().count() <= 2 || part.chars().all(|c| "ivx".contains(c));
    let is_sign =
        |c| matches!(c, '-' | '–' | '*' | '①'..='⑳' | '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
    match text.strip_suffix(['.', ')']).map(|it| it.trim_start_matches('(')) {
        Some(label) => label.split('.').all(is_short) && label.split('.').count() <= 3,
        None => text.strip_prefix(is_sign) == Some(""),
    }
}

fn append(phrase: &mut Phrase, between: &str, next: &Phrase) {
    // One pair of marks is enough for struck words in a row.
    match (phrase.text.strip_suffix("~~"), next.text.strip_prefix("~~")) {
        (Some(start), Some(rest)) => phrase.text = [start, between, rest].concat(),
        _ => phrase.text.extend([between, &next.text]),
    }
    phrase.across = phrase.across.union(next.across);
}
