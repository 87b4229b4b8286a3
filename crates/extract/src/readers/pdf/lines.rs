//! Text from placed glyphs.
//!
//! Lines stay in the order in which they are drawn, which keeps columns apart. Within a line the
//! position decides, since some programs draw it font by font.

use hayro_interpret::kurbo::{Point, Vec2};

// Distances between glyphs, in ems.
/// Kerning stays below this, and the narrowest spaces of justified text above.
const WORD_GAP: f64 = 0.14;
/// Kerning steps back by less than this.
const BACK_STEP: f64 = 0.3;
/// An accent overlaps its letter by less than this; an overflowing cell, its neighbour by more.
const OVERLAP: f64 = 1.0;
/// Superscripts stay within this of the baseline.
const LINE_GAP: f64 = 0.6;

#[derive(Default)]
pub(super) struct Lines {
    text: String,
    line: Vec<Piece>,
}

/// Glyphs that were drawn one against the other.
struct Piece {
    text: String,
    at: Placement,
}

impl Lines {
    pub(super) fn push(&mut self, text: &str, at: Placement) {
        if let Some(last) = self.line.last_mut() {
            let step = last.at.step_to(at);
            if step.y.abs() > LINE_GAP {
                self.end_line();
            } else if (-BACK_STEP..=WORD_GAP).contains(&step.x) {
                last.text.push_str(text);
                last.at.end = at.end;
                return;
            }
        }
        self.line.push(Piece { text: text.to_owned(), at });
    }

    pub(super) fn finish(mut self) -> String {
        self.end_line();
        self.text
    }

    fn end_line(&mut self) {
        let Some(direction) = self.line.first().map(|piece| piece.at.direction) else { return };
        let position = |piece: &Piece| direction.dot(piece.at.start.to_vec2());
        self.line.sort_by(|a, b| position(a).total_cmp(&position(b)));

        let mut line = String::new();
        let mut last = None;
        for Piece { text, at } in self.line.drain(..) {
            let step = last.replace(at).map_or(0.0, |last| last.step_to(at).x);
            if !(-OVERLAP..=WORD_GAP).contains(&step) {
                line.push(' ');
            }
            line.push_str(&text);
        }
        self.push_line(&line.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    /// Adds a line, joining a word that a hyphen has divided.
    fn push_line(&mut self, line: &str) {
        match self.text.strip_suffix(['-', '\u{ad}']) {
            _ if line.is_empty() || self.text.is_empty() => {}
            Some(stem)
                if stem.ends_with(char::is_lowercase) && line.starts_with(char::is_lowercase) =>
            {
                self.text.truncate(stem.len());
            }
            _ => self.text.push('\n'),
        }
        self.text.push_str(line);
    }
}

/// Where text sits on the page.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) start: Point,
    pub(super) end: Point,
    /// The unit vector along the baseline.
    pub(super) direction: Vec2,
    pub(super) em: f64,
}

impl Placement {
    /// The way from this text's end to the start of `next`, in ems along and across the baseline.
    fn step_to(self, next: Self) -> Vec2 {
        let step = (next.start - self.end) / self.em.max(next.em);
        Vec2::new(self.direction.dot(step), self.direction.cross(step))
    }
}
