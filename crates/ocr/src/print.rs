//! How fine the print in a picture is, which decides how closely the detector must look.

use std::mem;
use std::ops::RangeInclusive;

use crate::Picture;
use crate::flood::flood;

/// Neighbouring pixels that differ by this much are on the edge of a stroke.
const EDGE: u8 = 40;
/// The sizes in pixels that a letter may have. What is smaller is a speck.
const LETTER_SIZES: RangeInclusive<usize> = 4..=200;

/// The size in pixels of the smaller letters, unless nothing looks like one.
///
/// Each connected outline is taken for a letter. Its shorter side is much the same whichever way
/// the page is turned, and however many letters touch.
pub(crate) fn letter_size(picture: &Picture) -> Option<usize> {
    let Picture { width, tones, .. } = picture;
    let differs = |at: usize, step| {
        tones.get(at + step).is_some_and(|it: &u8| it.abs_diff(tones[at]) >= EDGE)
    };
    let mut edges: Vec<_> =
        (0..tones.len()).map(|at| differs(at, 1) || differs(at, *width)).collect();

    let mut sizes = Vec::new();
    for start in 0..edges.len() {
        if !edges[start] {
            continue;
        }
        let (mut left, mut right, mut bottom) = (*width, 0, 0);
        flood(start, *width, |at| {
            let is_edge = edges.get_mut(at).is_some_and(mem::take);
            if is_edge {
                (left, right) = (left.min(at % width), right.max(at % width));
                bottom = bottom.max(at / width);
            }
            is_edge
        });
        sizes.extend(
            Some((right - left).min(bottom - start / width)).filter(|it| LETTER_SIZES.contains(it)),
        );
    }
    sizes.sort_unstable();
    sizes.get(sizes.len() / 4).copied()
}
