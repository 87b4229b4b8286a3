//! What is on a page, before anything is made of it. Distances are in points, and y grows downward.

use std::ops::Range;

use hayro_interpret::kurbo::{Affine, Line, Point, Rect, Vec2};

/// From the coordinates of a PDF to ours.
pub(super) const UPRIGHT: Affine = Affine::FLIP_Y;

/// Baselines run the same way if the cosine between them is above this, as on a crooked scan.
const PARALLEL: f64 = 0.998;

#[derive(Default)]
pub(super) struct Marks {
    /// The texts of all glyphs, end to end.
    pub(super) text: String,
    pub(super) layers: Vec<Layer>,
    /// Straight lines, whether stroked or filled.
    pub(super) strokes: Vec<Line>,
    pub(super) fields: Vec<Field>,
    /// Whether text was set in a font that gave no glyphs at all.
    pub(super) has_broken_font: bool,
    /// How much of the page its pictures cover, in square points.
    pub(super) picture_area: f64,
    /// How many curves its filled shapes have.
    pub(super) curves: usize,
}

/// The glyphs that run in one direction, in the order of drawing.
pub(super) struct Layer {
    /// Turns the page so that they run from left to right.
    pub(super) turn: Affine,
    direction: Vec2,
    pub(super) glyphs: Vec<Glyph>,
}

/// A glyph on its turned page.
pub(super) struct Glyph {
    pub(super) text: Range<usize>,
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) baseline: f64,
    pub(super) em: f64,
    /// The number of the instruction that drew it.
    pub(super) run: u32,
    pub(super) struck: bool,
}

/// What was entered into a form.
pub(super) struct Field {
    pub(super) area: Rect,
    pub(super) text: String,
}

/// Where a glyph sits on the page.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) start: Point,
    /// The unit vector along the baseline.
    pub(super) direction: Vec2,
    pub(super) advance: f64,
    pub(super) em: f64,
}

impl Layer {
    pub(super) fn new(direction: Vec2) -> Self {
        let Vec2 { x, y } = direction;
        Self { turn: Affine::new([x, -y, y, x, 0.0, 0.0]), direction, glyphs: Vec::new() }
    }
}

impl Marks {
    /// Adds a glyph, whose text is what was added to [`Self::text`] from `text_start` on.
    pub(super) fn place(&mut self, text_start: usize, at: Placement, run: u32) {
        let found = self.layers.iter().position(|it| it.direction.dot(at.direction) > PARALLEL);
        let index = found.unwrap_or_else(|| {
            self.layers.push(Layer::new(at.direction));
            self.layers.len() - 1
        });
        let layer = &mut self.layers[index];
        let Point { x: left, y: baseline } = layer.turn * at.start;
        let (text, right) = (text_start..self.text.len(), left + at.advance);
        layer.glyphs.push(Glyph { text, left, right, baseline, em: at.em, run, struck: false });
    }

    pub(super) fn has_words(&self) -> bool {
        self.text.contains(char::is_alphanumeric) || !self.fields.is_empty()
    }

    /// True if unknown glyphs stand side by side. One alone is more likely a bullet or an icon.
    pub(super) fn lacks_words(&self) -> bool {
        self.has_broken_font || self.text.contains("\u{fffd}\u{fffd}")
    }
}
