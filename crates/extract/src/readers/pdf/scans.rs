//! Pages whose text is only to be seen.

use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_interpret::InterpreterSettings;
use hayro_interpret::hayro_syntax::page::Page;
use jipsa_ocr::Picture;

use super::marks::Marks;
use crate::Skip;

/// A page with more letters than this has its text. Fewer may be a stamp or a page number.
const STAMP_LETTERS: usize = 120;
/// Pictures on this share of a stamped page are a scan, and on the second if it has no words at all.
const SCAN_SHARES: (f64, f64) = (0.6, 0.02);
/// With so many curves and no words, a page has its letters drawn as shapes.
const OUTLINED_TEXT: usize = 300;

/// The size at which any page is drawn, as scanners give pages any size. A4 gets 215 dots an inch.
const PIXELS: f32 = 4.5e6;
const LONGEST_SIDE: f32 = 16_000.0;

pub(super) fn is_scan(page: &Page, marks: &Marks) -> bool {
    let (width, height) = page.render_dimensions();
    let share = marks.picture_area / f64::from(width * height);
    match marks.text.chars().filter(|c| c.is_alphanumeric()).take(STAMP_LETTERS).count() {
        STAMP_LETTERS => false,
        _ if marks.lacks_words() => true,
        0 => share >= SCAN_SHARES.1 || marks.curves >= OUTLINED_TEXT,
        _ => share >= SCAN_SHARES.0,
    }
}

/// Draws the page of this number.
pub(in crate::readers) fn render(bytes: Vec<u8>, number: u32) -> Result<Picture, Skip> {
    let pdf = super::open(bytes)?;
    let page = pdf.pages().get((number as usize).wrapping_sub(1));
    let page = page.ok_or_else(|| Skip::unreadable("there is no such page"))?;
    let (width, height) = page.render_dimensions();
    let scale = (PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings { force_image_interpolation: true, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    Picture::from_rgba(pixmap.width().into(), pixmap.data_as_u8_slice())
        .ok_or_else(|| Skip::unreadable("the page has no size"))
}
