//! The level and upright lines of a page.

use hayro_interpret::kurbo::{Affine, Line};

use super::Extent;
use crate::readers::pdf::marks::Glyph;

/// Lines within so many points of each other are one, or touch.
pub(super) const TOUCH: f64 = 3.0;

/// How far above the baseline a line strikes text through, in ems.
const STRIKE: Extent = Extent { start: 0.15, end: 0.5 };

#[derive(Default)]
pub(super) struct Rules {
    pub(super) level: Vec<Rule>,
    pub(super) upright: Vec<Rule>,
}

#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// The height of a level rule, or how far to the right an upright one is.
    pub(super) at: f64,
    pub(super) extent: Extent,
}

impl Rules {
    pub(super) fn new(strokes: &[Line], turn: Affine) -> Self {
        let rule =
            |at, a: f64, b: f64| Rule { at, extent: Extent { start: a.min(b), end: a.max(b) } };
        let mut rules = Self::default();
        for Line { p0, p1 } in strokes.iter().map(|&stroke| turn * stroke) {
            if (p0.y - p1.y).abs() < 0.5 {
                rules.level.push(rule(p0.y, p0.x, p1.x));
            } else if (p0.x - p1.x).abs() < 0.5 {
                rules.upright.push(rule(p0.x, p0.y, p1.y));
            }
        }
        rules
    }

    /// Marks the glyphs that a rule goes through. One that goes far beyond them is part of a
    /// chart or a table.
    pub(super) fn strike(&self, glyphs: &mut [Glyph]) {
        if self.level.is_empty() {
            return;
        }
        let mut by_height: Vec<&mut Glyph> = glyphs.iter_mut().collect();
        by_height.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        let largest = by_height.iter().map(|glyph| glyph.em).fold(0.0, f64::max);
        for rule in &self.level {
            let start = by_height.partition_point(|it| it.baseline < rule.at);
            let end = by_height.partition_point(|it| it.baseline <= rule.at + STRIKE.end * largest);
            let is_crossed = |glyph: &Glyph| {
                STRIKE.contains((glyph.baseline - rule.at) / glyph.em)
                    && rule.extent.contains(glyph.left.midpoint(glyph.right))
            };
            let near = by_height.get_mut(start..end).unwrap_or_default();
            let covered: f64 =
                near.iter().filter(|it| is_crossed(it)).map(|it| it.right - it.left).sum();
            if (0.65..1.5).contains(&(covered / rule.extent.length())) {
                near.iter_mut().filter(|it| is_crossed(it)).for_each(|glyph| glyph.struck = true);
            }
        }
    }

    /// The sets of rules that touch one another, and have some of either kind.
    pub(super) fn into_grids(self) -> Vec<Self> {
        let (mut level, mut upright) = (joined(self.level), joined(self.upright));
        let mut grids = Vec::new();
        while let Some(first) = upright.pop() {
            let mut grid = Self { level: Vec::new(), upright: vec![first] };
            let (mut level_done, mut upright_done) = (0, 0);
            while let Some(&rule) = grid.upright.get(upright_done) {
                upright_done += 1;
                grid.level.extend(level.extract_if(.., |other| rule.meets(*other)));
                for rule in &grid.level[level_done..] {
                    grid.upright.extend(upright.extract_if(.., |other| rule.meets(*other)));
                }
                level_done = grid.level.len();
            }
            grids.extend((!grid.level.is_empty()).then_some(grid));
        }
        grids
    }
}

impl Rule {
    /// True if it touches a rule of the other kind.
    fn meets(self, other: Self) -> bool {
        let reaches = |extent: Extent, at| extent.distance(Extent { start: at, end: at }) <= TOUCH;
        reaches(self.extent, other.at) && reaches(other.extent, self.at)
    }
}

/// Makes one rule of those that continue or double each other, as the edges of cells do.
fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut at = f64::NEG_INFINITY;
    for rule in &mut rules {
        if rule.at - at > TOUCH {
            at = rule.at;
        }
        rule.at = at;
    }
    rules.sort_by(|a, b| a.at.total_cmp(&b.at).then(a.extent.start.total_cmp(&b.extent.start)));
    rules.dedup_by(|next, last| {
        let continues = next.at == last.at && last.extent.distance(next.extent) <= TOUCH;
        if continues {
            last.extent = last.extent.union(next.extent);
        }
        continues
    });
    rules.retain(|rule| rule.extent.length() > 2.0 * TOUCH);
    rules
}
