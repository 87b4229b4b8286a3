//! A device that types a page's glyphs instead of drawing them.

use std::mem;

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::kurbo::{Affine, BezPath, Point};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
};

use super::lines::{Lines, Placement};
use super::string;

const UNITS_PER_EM: f64 = 1000.0;

/// Text that is drawn again within so many ems is the same text, made bold or given a shadow.
const OVERPRINT: f64 = 0.1;

#[derive(Default)]
pub(super) struct Typist {
    lines: Lines,
    /// The character codes of the last run, and where it started.
    last_run: (Vec<u32>, Point),
    /// For each open span of marked content, the text that stands for its glyphs, if any.
    actual_texts: Vec<Option<String>>,
}

impl Typist {
    pub(super) fn finish(self) -> String {
        self.lines.finish()
    }

    fn text_of(&mut self, glyph: &Glyph) -> String {
        if let Some(actual) = self.actual_texts.iter_mut().flatten().next() {
            return mem::take(actual);
        }
        match glyph.as_unicode() {
            Some(BfString::Char(c)) => c.into(),
            Some(BfString::String(text)) => text,
            None => String::new(),
        }
    }
}

impl<'a> Device<'a> for Typist {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        let Placement { start, em, .. } = place(first, props.transform * first.transform());
        let codes = run.glyphs().iter().map(|glyph| glyph.char_code()).collect();
        let (last_codes, last_start) = mem::replace(&mut self.last_run, (codes, start));
        if last_codes == self.last_run.0 && start.distance(last_start) < OVERPRINT * em {
            return;
        }
        for glyph in run.glyphs() {
            let text = self.text_of(glyph);
            self.lines.push(&text, place(glyph, props.transform * glyph.transform()));
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.actual_texts.push(properties.and_then(|it| string(it, b"ActualText")));
    }

    fn end_marked_content(&mut self) {
        self.actual_texts.pop();
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}

fn place(glyph: &Glyph, transform: Affine) -> Placement {
    let width = match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    };
    let start = transform * Point::ZERO;
    let across = transform * Point::new(UNITS_PER_EM, 0.0) - start;
    let direction = across.normalize();
    let em = start.distance(transform * Point::new(0.0, UNITS_PER_EM));
    // A substitute font is squeezed glyph by glyph, which must not look like a gap.
    let advance = width.map_or(1.0, |it| f64::from(it) / UNITS_PER_EM) * across.hypot().max(em);
    Placement { start, end: start + direction * advance, direction, em }
}
