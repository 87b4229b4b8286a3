//! Superscripts and subscripts, which are told by their size and height.

use super::Extent;
use super::pieces::{SMALL, WOBBLE};
use super::rows::Phrase;
use crate::draft::{Script, Style};

// Distances in ems.
const RAISED: Extent = Extent { start: 0.15, end: 0.65 };
const LOWERED: Extent = Extent { start: WOBBLE, end: 0.4 };
/// How close one is to its text.
const NEAR: f64 = 0.3;
/// Small text that is longer than this is a line of its own.
const LONGEST: f64 = 4.0;

/// The text beside a superscript or a subscript.
struct Base {
    script: Script,
    baseline: f64,
    em: f64,
    /// The letter or digit that it follows.
    last_letter: Option<char>,
}

/// Writes each piece's style into its text, and puts scripts on the line of their base. The pieces
/// are sorted from the top down, and `struck` is by the order of drawing.
pub(super) fn show_styles(pieces: &mut [Phrase], struck: &[bool]) {
    let mut bases = Vec::with_capacity(pieces.len());
    for line in pieces.chunk_by(|a, b| a.baseline == b.baseline && a.em == b.em) {
        let Phrase { baseline, em, .. } = line[0];
        let start = pieces.partition_point(|it| it.baseline < baseline - em);
        let end = pieces.partition_point(|it| it.baseline < baseline + 1.5 * em);
        let near = pieces.get(start..end).unwrap_or_default().iter();
        let larger: Vec<_> = near.filter(|it| em < SMALL * it.em && em > 0.4 * it.em).collect();
        bases.extend(line.iter().map(|piece| larger.iter().find_map(|it| base(piece, it))));
    }
    for (piece, base) in pieces.iter_mut().zip(bases) {
        let mut style = Style { struck: struck[piece.order], ..Style::default() };
        let mut shown = String::new();
        if let Some(base) = base {
            (style.script, piece.baseline, piece.em) = (base.script, base.baseline, base.em);
            shown.extend(base.last_letter);
        }
        if style != Style::default() {
            let start = shown.len();
            shown.push_str(&piece.text);
            style.show(&mut shown, start);
            piece.text = shown.split_off(start);
        }
    }
}

fn base(piece: &Phrase, larger: &Phrase) -> Option<Base> {
    let Phrase { baseline, em, across, .. } = *larger;
    if piece.across.distance(across).abs() > NEAR * em || piece.across.length() > LONGEST * em {
        return None;
    }
    let script = match (baseline - piece.baseline) / em {
        rise if RAISED.contains(rise) => Script::Super,
        rise if LOWERED.contains(-rise) => Script::Sub,
        _ => return None,
    };
    let follows = across.start < piece.across.start;
    let last_letter = larger.text.chars().last().filter(|c| follows && c.is_alphanumeric());
    Some(Base { script, baseline, em, last_letter })
}
