//! Glyphs that were drawn one after the other, in one style and with no more than a space between.

use hayro_interpret::kurbo::Affine;

use super::rows::{Kind, Phrase, SPACE, WORD_GAP};
use super::{Extent, scripts};

use crate::readers::pdf::marks::{Field, Glyph};

// Distances in ems.
/// Kerning steps back by less than this.
const BACK_STEP: f64 = 0.3;
/// Text that is drawn anew further on than this may be another cell's.
const SEAM: f64 = 0.06;
/// A baseline that moves by less than this is the same.
pub(super) const WOBBLE: f64 = 0.08;
/// Text that is smaller than this is of another size.
pub(super) const SMALL: f64 = 0.86;

/// The size in points of a field's value, where no label is near to tell it.
const FIELD_EM: f64 = 10.0;

/// The pieces, from the top of the page down. `text` is what the glyphs point into.
pub(super) fn of_glyphs(glyphs: &[Glyph], text: &str) -> Vec<Phrase> {
    let mut pieces: Vec<Phrase> = Vec::new();
    let mut struck = Vec::new();
    let (mut last, mut last_text) = (None, "");
    let mut spaces = 0..0;
    for (index, glyph) in glyphs.iter().enumerate() {
        let own = &text[glyph.text.clone()];
        if own.starts_with(char::is_whitespace) && own.trim_start().is_empty() {
            spaces.end = index + 1;
            continue;
        }
        let seam = last.map_or(Seam::Apart, |last| seam(last, &glyphs[spaces.clone()], glyph));
        // A blank to write on is a piece of its own, as something may be written on it.
        let is_alike = own.starts_with('_') == last_text.starts_with('_');
        match pieces.last_mut() {
            Some(piece) if is_alike && matches!(seam, Seam::None | Seam::Space) => {
                if seam == Seam::Space {
                    piece.text.push(' ');
                }
                piece.text.push_str(own);
                piece.across.end = piece.across.end.max(glyph.right);
            }
            _ => {
                let across = Extent { start: glyph.left, end: glyph.right };
                let mut piece = Phrase::new(own.to_owned(), across, glyph.baseline, glyph.em);
                piece.order = pieces.len();
                piece.after_space = matches!(seam, Seam::Space | Seam::ApartAfterSpace);
                piece.in_run = last.is_some_and(|last: &Glyph| last.run == glyph.run);
                pieces.push(piece);
                struck.push(glyph.struck);
            }
        }
        (last, last_text, spaces) = (Some(glyph), own, index + 1..index + 1);
    }
    pieces.retain(|piece| !piece.text.is_empty());
    pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    scripts::show_styles(&mut pieces, &struck);
    pieces
}

/// What lies between two glyphs that were drawn one after the other.
#[derive(PartialEq)]
enum Seam {
    None,
    /// A space, which fills the room between them.
    Space,
    /// Some programs draw a line font by font, so that other text may be in any gap.
    Apart,
    ApartAfterSpace,
}

fn seam(last: &Glyph, spaces: &[Glyph], next: &Glyph) -> Seam {
    let em = last.em.max(next.em);
    let gap = (next.left - last.right) / em;
    let is_level = |glyph: &Glyph| (glyph.baseline - last.baseline).abs() < WOBBLE * em;
    let is_alike =
        last.struck == next.struck && last.em.min(next.em) > SMALL * em && is_level(next);
    match spaces {
        [space] if is_level(space) && last.left <= space.left && space.left < next.left => {
            let is_filled = gap < SPACE.min((space.right - space.left) / em + WORD_GAP);
            if is_alike && is_filled { Seam::Space } else { Seam::ApartAfterSpace }
        }
        _ => {
            let widest = if last.run == next.run { WORD_GAP } else { SEAM };
            if is_alike && (-BACK_STEP..=widest).contains(&gap) { Seam::None } else { Seam::Apart }
        }
    }
}

/// Adds each value as if it had been printed on the line of its label.
pub(super) fn add_fields(pieces: &mut Vec<Phrase>, fields: Vec<Field>, turn: Affine) {
    let printed = pieces.len();
    for Field { area, text } in fields {
        let area = turn.transform_rect_bbox(area);
        let across = Extent { start: area.x0, end: area.x1 };
        let first_line = Extent { start: area.y0, end: area.y1.min(area.y0 + 2.5 * FIELD_EM) };
        let beside = pieces[..printed].iter().filter(|it| {
            first_line.contains(it.baseline - 0.3 * it.em)
                && (it.is_blank() || !it.across.overlaps(across) || it.across.start < area.x0)
        });
        let label =
            beside.min_by(|a, b| a.across.distance(across).total_cmp(&b.across.distance(across)));
        let alone = (first_line.middle() + 0.3 * FIELD_EM, FIELD_EM);
        let (baseline, em) = label.map_or(alone, |label| (label.baseline, label.em));

        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let end = area.x1.min(area.x0 + 0.6 * em * text.chars().count() as f64);
        let piece = Phrase::new(text, Extent { end, ..across }, baseline, em);
        pieces.push(Phrase { kind: Kind::Field, order: pieces.len(), ..piece });
    }
}
