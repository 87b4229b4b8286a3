//! From the detector's map of likelihoods to the cores of lines.

use kurbo::{Point, Vec2};

use crate::flood::flood;
use crate::strip::Strip;

/// A pixel that is likelier than this to be text belongs to a blob.
const PIXEL_THRESHOLD: f32 = 0.3;
/// A blob is kept if its pixels are this likely on average.
const BLOB_THRESHOLD: f32 = 0.5;
const FEWEST_PIXELS: usize = 8;
/// A blob of this aspect shows by itself which way it runs. A shorter one follows the page.
const TELLING_ASPECT: f64 = 3.5;
/// A blob of less is one character, which may be higher than wide.
const WORD_ASPECT: f64 = 2.0;
/// From this aspect on, its own angle is more exact than the page's, which may be warped.
const EXACT_ASPECT: f64 = 10.0;
/// Lines run the same way if the cosine between them is above this.
pub(crate) const PARALLEL: f64 = 0.96;

/// The pixels of a stretch of text.
struct Blob(Vec<Point>);

/// The cores in a map of this width. Those that are parallel to the page's lines all point the same
/// way, which may yet be backwards.
pub(crate) fn cores(mut map: Vec<f32>, width: usize) -> Vec<Strip> {
    let blobs: Vec<_> = (0..map.len()).filter_map(|at| Blob::take(&mut map, width, at)).collect();
    let strips: Vec<_> = blobs.iter().map(|blob| blob.strip(blob.axis())).collect();
    let page = main_direction(&strips);
    let settle = |(blob, own): (&Blob, Strip)| match own.along.dot(page) {
        _ if own.aspect() < TELLING_ASPECT => blob.strip(page),
        cosine if own.aspect() < EXACT_ASPECT && cosine.abs() > PARALLEL => blob.strip(page),
        ..0.0 => own.upside_down(),
        _ => own,
    };
    blobs.iter().zip(strips).map(settle).collect()
}

/// The direction in which most of the text runs.
pub(crate) fn main_direction(strips: &[Strip]) -> Vec2 {
    // Where there are only short words, the longest must tell.
    let longest = strips.iter().map(|it| it.aspect()).fold(WORD_ASPECT, f64::max);
    let telling = || strips.iter().filter(|it| it.aspect() >= longest.min(TELLING_ASPECT));
    let parallel = |to: Vec2| telling().filter(move |it| it.along.dot(to).abs() > PARALLEL);
    let support = |to: Vec2| parallel(to).map(|it| it.length).sum::<f64>();
    let ways = (0..18).map(|step| Vec2::from_angle(f64::from(step * 10 - 80).to_radians()));
    let rough = ways.max_by(|a, b| support(*a).total_cmp(&support(*b))).unwrap_or_default();
    // The angle of a long line is the surer.
    let pull = |it: &Strip| it.along * it.along.dot(rough).signum() * it.length.powi(2);
    let sum = parallel(rough).map(pull).reduce(|a, b| a + b);
    sum.map_or(Vec2::new(1.0, 0.0), Vec2::normalize)
}

impl Blob {
    /// Wipes the blob that holds the pixel at `start` off the map.
    fn take(map: &mut [f32], width: usize, start: usize) -> Option<Self> {
        if map[start] <= PIXEL_THRESHOLD {
            return None;
        }
        let (mut pixels, mut total) = (Vec::new(), 0.0);
        flood(start, width, |at| {
            let Some(likelihood) = map.get_mut(at).filter(|it| **it > PIXEL_THRESHOLD) else {
                return false;
            };
            total += std::mem::take(likelihood);
            pixels.push(Point::new((at % width) as f64 + 0.5, (at / width) as f64 + 0.5));
            true
        });
        let is_text =
            pixels.len() >= FEWEST_PIXELS && total >= BLOB_THRESHOLD * pixels.len() as f32;
        is_text.then_some(Self(pixels))
    }

    fn mean(&self) -> Point {
        (self.0.iter().fold(Vec2::ZERO, |sum, it| sum + it.to_vec2()) / self.0.len() as f64)
            .to_point()
    }

    /// The direction in which its pixels spread most.
    fn axis(&self) -> Vec2 {
        let mean = self.mean();
        let doubled = |Vec2 { x, y }| Vec2::new(x * x - y * y, 2.0 * x * y);
        let sum = self.0.iter().fold(Vec2::ZERO, |sum, &it| sum + doubled(it - mean));
        Vec2::from_angle(sum.atan2() / 2.0)
    }

    /// The strip of its length and area.
    fn strip(&self, along: Vec2) -> Strip {
        let mean = self.mean();
        let places = self.0.iter().map(|&it| (it - mean).dot(along));
        let (start, end) = places.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let length = end - start + 1.0;
        let centre = mean + along * start.midpoint(end);
        Strip { centre, along, length, height: self.0.len() as f64 / length }
    }
}
