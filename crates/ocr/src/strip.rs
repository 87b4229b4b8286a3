//! Where a line of text is in a picture.

use kurbo::{Point, Vec2};

use crate::Picture;

// The detector marks only the core of a line. These are distances from its edge, as multiples of
// its area over its perimeter, which is how PP-OCR measures them.
/// Letters reach at least this far beyond the core.
const LEAST_REACH: f64 = 1.2;
/// Ink beyond this is another line's.
const MOST_REACH: f64 = 2.2;
/// The room that is left before the first letter and after the last.
const SIDE_REACH: f64 = 1.8;

/// The rows in which a line's edges are sought.
const PROFILE_ROWS: usize = 48;

/// A rectangle at any angle, in pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strip {
    pub(crate) centre: Point,
    /// The unit vector in which its text runs.
    pub(crate) along: Vec2,
    pub(crate) length: f64,
    pub(crate) height: f64,
}

impl Strip {
    /// The upright strip with this top left corner and size.
    pub(crate) fn upright(corner: Point, length: f64, height: f64) -> Self {
        let centre = corner + Vec2::new(length, height) / 2.0;
        Self { centre, along: Vec2::new(1.0, 0.0), length, height }
    }

    pub(crate) fn down(self) -> Vec2 {
        self.along.turn_90()
    }

    /// The corner above its first letter.
    pub(crate) fn corner(self) -> Point {
        self.centre - (self.along * self.length + self.down() * self.height) / 2.0
    }

    /// How many times longer than high it is.
    pub(crate) fn aspect(self) -> f64 {
        self.length / self.height
    }

    pub(crate) fn upside_down(self) -> Self {
        Self { along: -self.along, ..self }
    }

    /// Its middle, up to this aspect.
    pub(crate) fn shortened(self, aspect: f64) -> Self {
        Self { length: self.length.min(aspect * self.height), ..self }
    }

    /// The whole line of which this is the core.
    ///
    /// It ends above and below where the ink does. A fixed margin would either clip tall scripts
    /// or, in close print, take in the neighbours, which are then read as accents.
    pub(crate) fn grown(self, picture: &Picture) -> Self {
        let unit = self.length * self.height / (2.0 * (self.length + self.height));
        let length = self.length + 2.0 * SIDE_REACH * unit;
        let widest = Self { height: self.height + 2.0 * MOST_REACH * unit, ..self };
        let columns = (widest.aspect() * 16.0).ceil() as usize;
        let profile = picture.cut(widest, columns, PROFILE_ROWS).in_black_on_white();
        let ink: Vec<_> =
            profile.rows().map(|row| row.iter().filter(|&&tone| tone < 160).count()).collect();

        let row_height = widest.height / PROFILE_ROWS as f64;
        let choices = ((MOST_REACH - LEAST_REACH) * unit / row_height) as usize;
        // Of the rows with the least ink, the one that is nearest to the core.
        let spare = |ink_at: &dyn Fn(usize) -> usize| {
            (0..=choices).rev().min_by_key(|&row| ink_at(row)).unwrap_or(0) as f64 * row_height
        };
        let (above, below) = (spare(&|row| ink[row]), spare(&|row| ink[PROFILE_ROWS - 1 - row]));
        let centre = self.centre + self.down() * (above - below) / 2.0;
        Self { centre, length, height: widest.height - above - below, ..self }
    }
}
