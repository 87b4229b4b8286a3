//! A device that notes a page's glyphs and lines instead of drawing them.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::WritingMode;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Line, PathEl, PathSeg, Point, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, RectExt, RenderContent, SoftMask,
    interpret_page,
};

use super::annotations::Annotations;
use super::fonts::Fonts;
use super::layout::is_right_to_left;
use super::marks::{Marks, Placement, UPRIGHT};
use super::string;

const UNITS_PER_EM: f64 = 1000.0;

/// Text that is drawn again within so many ems is the same text, made bold or given a shadow.
const OVERPRINT: f64 = 0.1;

/// A filled shape that is no thicker than so many points is a line.
const THIN: f64 = 3.0;

/// A page with more lines than this is a map or a drawing.
const MAX_STROKES: usize = 50_000;

pub(super) struct Typist<'t, 'p> {
    marks: Marks,
    fonts: &'t mut Fonts<'p>,
    runs: u32,
    /// The character codes of the last run, and where it started.
    last_run: (Vec<u32>, Point),
    /// For each open span of marked content, the text that stands for its glyphs, if any.
    actual_texts: Vec<Option<String>>,
}

impl<'t, 'p> Typist<'t, 'p> {
    pub(super) fn read<'a>(
        page: &Page<'a>,
        annotations: &Annotations,
        cache: &InterpreterCache<'a>,
        fonts: &'t mut Fonts<'p>,
    ) -> Marks {
        let (marks, last_run, actual_texts) = Default::default();
        let mut typist = Self { marks, fonts, runs: 0, last_run, actual_texts };
        typist.interpret(page, cache, RenderContent::PAGE);
        if !annotations.is_empty() {
            // From here on, glyphs in a field are only a picture of its value, and may be stale.
            typist.marks.fields = annotations.fields();
            typist.interpret(page, cache, RenderContent::ANNOTATIONS);
            typist.marks.strokes.extend(annotations.strikes());
        }
        typist.marks
    }

    fn interpret<'a>(
        &mut self,
        page: &Page<'a>,
        cache: &InterpreterCache<'a>,
        part: RenderContent,
    ) {
        let has_broken_font = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_broken_font);
        let settings = InterpreterSettings {
            render_content: part,
            warning_sink: Arc::new(move |warning| {
                flag.fetch_or(
                    matches!(warning, InterpreterWarning::UnsupportedFont),
                    Ordering::Relaxed,
                );
            }),
            ..InterpreterSettings::default()
        };
        let area = UPRIGHT.transform_rect_bbox(page.media_box().to_kurbo());
        interpret_page(page, &mut Context::new(UPRIGHT, area, cache, page.xref(), settings), self);
        self.marks.has_broken_font |= has_broken_font.load(Ordering::Relaxed);
    }

    fn type_glyph(&mut self, glyph: &Glyph, at: Placement) {
        let text = &mut self.marks.text;
        let start = text.len();
        match self.actual_texts.iter_mut().flatten().next() {
            Some(actual) => text.push_str(&mem::take(actual)),
            None => self.fonts.push_text(glyph, text),
        }
        // A line is put together as it is seen, and turned into the order of reading at the end.
        if text.len() > start + 2 && text[start..].chars().skip(1).any(is_right_to_left) {
            let logical = text.split_off(start);
            text.extend(logical.chars().rev());
        }
        self.marks.place(start, at, self.runs);
    }

    fn note_filled(&mut self, shape: &[PathEl], transform: Affine) {
        let area = transform.transform_rect_bbox(shape.bounding_box());
        let Point { x, y } = area.center();
        if area.height() <= THIN && area.width() > area.height() {
            self.marks.strokes.push(Line::new((area.x0, y), (area.x1, y)));
        } else if area.width() <= THIN {
            self.marks.strokes.push(Line::new((x, area.y0), (x, area.y1)));
        }
    }
}

impl<'a> Device<'a> for Typist<'_, '_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        let mode = run.writing_mode();
        let at = place(first, props.transform * first.transform(), mode);
        let Placement { start, em, direction, .. } = at;
        let codes = run.glyphs().iter().map(|glyph| glyph.char_code()).collect();
        let (last_codes, last_start) = mem::replace(&mut self.last_run, (codes, start));
        let is_overprint =
            last_codes == self.last_run.0 && start.distance(last_start) < OVERPRINT * em;
        let in_field = self.marks.fields.iter().any(|it| it.area.inflate(1.0, 1.0).contains(start));
        if is_overprint || in_field || !(em.is_normal() && direction.is_finite()) {
            return;
        }
        self.runs += 1;
        for glyph in run.glyphs() {
            self.type_glyph(glyph, place(glyph, props.transform * glyph.transform(), mode));
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if self.marks.strokes.len() > MAX_STROKES {
            return;
        }
        let scale = props.transform.determinant().abs().sqrt();
        match mode {
            DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) => {
                // A broad pen is a highlighter.
                let is_thin = f64::from(pen.line_width) * scale <= THIN;
                self.marks.strokes.extend(path.segments().filter_map(|segment| match segment {
                    PathSeg::Line(line) if is_thin => Some(props.transform * line),
                    _ => None,
                }));
            }
            _ => {
                let is_curve =
                    |it: &&PathEl| matches!(it, PathEl::QuadTo(..) | PathEl::CurveTo(..));
                self.marks.curves += path.elements().iter().filter(is_curve).count();
                let shapes = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
                for shape in shapes.filter(|shape| matches!(shape, [PathEl::MoveTo(_), _, ..])) {
                    self.note_filled(shape, props.transform);
                }
            }
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.actual_texts.push(properties.and_then(|it| string(it, b"ActualText")));
    }

    fn end_marked_content(&mut self) {
        self.actual_texts.pop();
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = f64::from(image.width()) * f64::from(image.height());
        self.marks.picture_area += pixels * props.transform.determinant().abs();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}

fn place(glyph: &Glyph, transform: Affine, mode: WritingMode) -> Placement {
    let start = transform * Point::ZERO;
    let across = transform * Point::new(UNITS_PER_EM, 0.0) - start;
    let up = transform * Point::new(0.0, UNITS_PER_EM) - start;
    let em = up.length();
    if mode == WritingMode::Vertical {
        return Placement { start, direction: -up / em, advance: em, em };
    }
    let width = match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    };
    // A substitute font is squeezed glyph by glyph, which must not look like a gap.
    let advance = width.map_or(1.0, |it| f64::from(it) / UNITS_PER_EM) * across.length().max(em);
    Placement { start, direction: across.normalize(), advance, em }
}
