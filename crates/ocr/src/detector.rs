//! Finding the lines.

use std::ops::Range;
use std::path::Path;

use kurbo::Point;
use rten_tensor::prelude::*;

use crate::network::{Network, Normalization};
use crate::strip::Strip;
use crate::{Picture, Result, blobs, print};

/// ImageNet's, with which PP-OCR's detectors are trained.
const NORMALIZATION: Normalization = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];
/// The network takes sizes that are multiples of this.
const GRAIN: usize = 32;

/// The picture is reduced until its smaller letters have this many pixels.
const LETTER: f64 = 4.2;
/// But no further than this for its shorter side, as some print may be finer than the usual.
const SHORTEST_SIDE: f64 = 576.0;
/// A picture of at most so many pixels may be of a screen whose labels bear only this scale.
const SCREEN: (usize, f64) = (3_800_000, 0.8);
/// The shorter side is never longer than this, or the grain of a photo would pass for fine print.
const LONGEST_SIDE: f64 = 1600.0;
/// The most that a picture is enlarged.
const MOST_SCALE: f64 = 1.5;
const MOST_PIXELS: f64 = 24e6;

/// Larger pictures are taken in tiles of this side, which bounds the memory.
const TILE: usize = 1280;
/// How far each tile looks into its neighbours.
const OVERLAP: usize = 2 * GRAIN;

pub(crate) struct Detector(Network);

impl Detector {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        Network::new(&Network::parse(path)?, path).map(Self)
    }

    /// The cores of the lines.
    pub(crate) fn find(&self, picture: &Picture) -> Result<Vec<Strip>> {
        let for_print = print::letter_size(picture).map_or(0.0, |size| LETTER / size as f64);
        let side = picture.width.min(picture.height) as f64;
        let least = (SHORTEST_SIDE / side).min(1.0);
        let least = if picture.tones.len() <= SCREEN.0 { least.max(SCREEN.1) } else { least };
        let most = (MOST_PIXELS / picture.tones.len() as f64).sqrt().min(MOST_SCALE);
        self.find_at(picture, for_print.min(LONGEST_SIDE / side).max(least).min(most))
    }

    fn find_at(&self, picture: &Picture, scale: f64) -> Result<Vec<Strip>> {
        let scaled = |side: usize| ((side as f64 * scale).ceil() as usize).next_multiple_of(GRAIN);
        let (width, height) = (scaled(picture.width), scaled(picture.height));
        let mut map = vec![0.0; width * height];
        for (rows, seen_rows) in tiles(height) {
            for (columns, seen_columns) in tiles(width) {
                let unscaled = |pixels: usize| pixels as f64 / scale;
                let corner = Point::new(unscaled(seen_columns.start), unscaled(seen_rows.start));
                let (across, down) = (seen_columns.len(), seen_rows.len());
                let area = Strip::upright(corner, unscaled(across), unscaled(down));
                let tile = self.map(&picture.cut(area, across, down))?;
                for y in rows.clone() {
                    let from = (y - seen_rows.start) * across + columns.start - seen_columns.start;
                    map[y * width..][columns.clone()]
                        .copy_from_slice(&tile[from..][..columns.len()]);
                }
            }
        }
        let unscaled = |core: Strip| Strip {
            centre: (core.centre.to_vec2() / scale).to_point(),
            length: core.length / scale,
            height: core.height / scale,
            ..core
        };
        Ok(blobs::cores(map, width).into_iter().map(unscaled).collect())
    }

    /// How likely each pixel is to be in the core of a line.
    fn map(&self, tile: &Picture) -> Result<Vec<f32>> {
        if tile.tones.iter().all(|&tone| tone == tile.tones[0]) {
            return Ok(vec![0.0; tile.tones.len()]);
        }
        let map = self.0.run::<4>(tile, NORMALIZATION)?;
        if map.shape() != [1, 1, tile.height, tile.width] {
            return Err(self.0.fault()("it is not a text detector"));
        }
        Ok(map.into_data())
    }
}

/// Cuts a side into stretches, each with the wider one that is looked at for it.
fn tiles(side: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let step = side.div_ceil(side.div_ceil(TILE)).next_multiple_of(GRAIN);
    (0..side).step_by(step).map(move |start| {
        let end = (start + step).min(side);
        (start..end, start.saturating_sub(OVERLAP)..(end + OVERLAP).min(side))
    })
}
