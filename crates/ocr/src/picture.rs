use kurbo::Point;

use crate::strip::Strip;

/// Tones within so many levels of each other are one sheet of paper.
const PAPER_TONES: usize = 24;
/// Paper takes up at least this share of a scan.
const PAPER_SHARE: f64 = 0.6;
/// So many pixels in a row have one tone only where a program has drawn them.
const FLAT_RUN: usize = 16;
/// Such runs take up at least this share of a screenshot.
const FLAT_SHARE: f64 = 0.3;

/// A picture in tones of grey, with at least one pixel.
#[derive(Debug, Clone)]
pub struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row, from black at 0 to white.
    pub(crate) tones: Vec<u8>,
}

impl Picture {
    /// The picture of these opaque pixels, of four bytes each, unless there are none.
    pub fn from_rgba(width: usize, pixels: &[u8]) -> Option<Self> {
        let tones = pixels.as_chunks().0.iter().map(|&[r, g, b, _]| tone([r, g, b]));
        Self::new(width, tones.collect())
    }

    pub(crate) fn new(width: usize, tones: Vec<u8>) -> Option<Self> {
        let height = tones.len().checked_div(width).filter(|&height| height > 0)?;
        Some(Self { width, height, tones })
    }

    /// True if it shows neither a sheet of paper nor the flat areas of a screen.
    pub fn is_photo(&self) -> bool {
        let mut counts = [0; 256];
        self.tones.iter().for_each(|&tone| counts[usize::from(tone)] += 1);
        let paper = counts.windows(PAPER_TONES).map(|it| it.iter().sum()).max().unwrap_or(0);
        let runs = self.tones.chunk_by(u8::eq).map(<[u8]>::len);
        let flat = runs.filter(|&length| length >= FLAT_RUN).sum();
        let share = |pixels: usize| pixels as f64 / self.tones.len() as f64;
        share(paper) < PAPER_SHARE && share(flat) < FLAT_SHARE
    }

    /// What `strip` covers, upright and at this size.
    pub(crate) fn cut(&self, strip: Strip, width: usize, height: usize) -> Self {
        // Each pixel is the mean of as many samples as it covers, or thin strokes would be lost.
        let samples = |from: f64, to: usize| (from / to as f64 - 0.25).ceil().max(1.0) as usize;
        let (columns, rows) = (samples(strip.length, width), samples(strip.height, height));
        let right = strip.along * strip.length / (width * columns) as f64;
        let down = strip.down() * strip.height / (height * rows) as f64;
        let first = strip.corner() + (right + down) / 2.0;

        let mut tones = Vec::with_capacity(width * height);
        let mut sums = vec![0.0; width];
        for y in 0..height {
            sums.fill(0.0);
            for row in y * rows..(y + 1) * rows {
                let mut at = first + down * row as f64;
                for sum in &mut sums {
                    for _ in 0..columns {
                        *sum += self.tone_at(at);
                        at += right;
                    }
                }
            }
            tones.extend(sums.iter().map(|sum| (sum / (columns * rows) as f32 + 0.5) as u8));
        }
        Self { width, height, tones }
    }

    /// The same as dark ink on white, whatever its colours were.
    pub(crate) fn in_black_on_white(mut self) -> Self {
        let mut sorted = self.tones.clone();
        let background = *sorted.select_nth_unstable(self.tones.len() / 2).1;
        let (darkest, lightest) =
            self.tones.iter().fold((255, 0), |(low, high), &it| (it.min(low), it.max(high)));
        let is_on_dark = background - darkest < lightest - background;
        let (ink, paper) = if is_on_dark { (lightest, darkest) } else { (darkest, lightest) };
        let gain = 255.0 / f32::from(ink.abs_diff(paper).max(1));
        self.tones.iter_mut().for_each(|it| *it = (f32::from(it.abs_diff(ink)) * gain) as u8);
        self
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tones.chunks_exact(self.width)
    }

    /// Blends the four nearest pixels. The edges go on for ever.
    fn tone_at(&self, at: Point) -> f32 {
        let between = |place: f64, size: usize| {
            let place = (place as f32 - 0.5).max(0.0);
            let before = (place as u32 as usize).min(size - 1);
            (before, (before + 1).min(size - 1), place - before as u32 as f32)
        };
        let (left, right, across) = between(at.x, self.width);
        let (top, bottom, down) = between(at.y, self.height);
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let row = |y: usize| {
            let tone = |x: usize| f32::from(self.tones[y * self.width + x]);
            blend(tone(left), tone(right), across)
        };
        blend(row(top), row(bottom), down)
    }
}

/// How light a colour looks.
pub(crate) fn tone([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}
