//! What was added to a page afterwards: comments, strikes and the values of a form.

use std::iter;

use hayro_interpret::RectExt;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Line, Point};

use super::marks::{Field, UPRIGHT};
use super::{string, text};

/// The flags of an annotation that isn't shown.
const HIDDEN: u32 = 1 << 1 | 1 << 5;
// The flags of a field.
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;

/// How many of a field's ancestors are looked at, lest they form a circle.
const MAX_ANCESTORS: usize = 32;

/// A page's annotations, but for links and the windows of notes.
pub(super) struct Annotations<'a>(Vec<Dict<'a>>);

impl<'a> Annotations<'a> {
    pub(super) fn of(page: &Page<'a>) -> Self {
        let all = page.raw().get::<Array>(b"Annots").unwrap_or_default();
        Self(all.iter::<Dict>().filter(|it| !is(it, "Link") && !is(it, "Popup")).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text of sticky notes and marked passages, which isn't drawn on the page.
    pub(super) fn comments(&self) -> Vec<String> {
        let is_drawn =
            |it: &Dict| is(it, "Widget") || (is(it, "FreeText") && it.contains_key(b"AP"));
        self.0.iter().filter(|it| !is_drawn(it)).filter_map(|it| string(it, b"Contents")).collect()
    }

    /// A line through each passage that is marked as struck.
    pub(super) fn strikes(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for strike in self.0.iter().filter(|it| is(it, "StrikeOut")) {
            let corners = strike.get::<Vec<f64>>(b"QuadPoints").unwrap_or_default();
            // Programs disagree on the order of the last two corners.
            for &[x0, y0, x1, y1, x2, y2, x3, y3] in corners.as_chunks().0 {
                let edge = Line::new((x0, y0), (x1, y1));
                let across = Point::new(x2, y2).midpoint(Point::new(x3, y3)) - edge.midpoint();
                lines.push(UPRIGHT * (edge + across / 2.0));
            }
        }
        lines
    }

    /// The boxes that can be ticked, and the other fields that hold a value.
    pub(super) fn fields(&self) -> Vec<Field> {
        let field = |widget: &Dict| {
            let is_shown = widget.get::<u32>(b"F").unwrap_or(0) & HIDDEN == 0;
            let area = widget.get::<object::Rect>(b"Rect").filter(|_| is_shown)?.to_kurbo();
            let text = value(widget).filter(|text| !text.trim().is_empty())?;
            Some(Field { area: UPRIGHT.transform_rect_bbox(area), text })
        };
        self.0.iter().filter(|it| is(it, "Widget")).filter_map(field).collect()
    }
}

fn is(annotation: &Dict, kind: &str) -> bool {
    annotation.get::<Name>(b"Subtype").is_some_and(|it| it.as_str() == kind)
}

fn value(widget: &Dict) -> Option<String> {
    let flags = owner(widget, b"Ff").get::<u32>(b"Ff").unwrap_or(0);
    let value = owner(widget, b"V").get::<Object>(b"V");
    match owner(widget, b"FT").get::<Name>(b"FT")?.as_str() {
        _ if flags & (PASSWORD | PUSH_BUTTON) != 0 => None,
        "Btn" => Some(if is_ticked(widget, value.and_then(text_of)) { "☑" } else { "☐" }.into()),
        "Tx" => text_of(value?),
        "Ch" => {
            let chosen = match value? {
                Object::Array(values) => values.iter::<Object>().filter_map(text_of).collect(),
                one => vec![text_of(one)?],
            };
            Some(
                chosen
                    .into_iter()
                    .map(|it| option_label(widget, it))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        }
        _ => None,
    }
}

/// A widget says which state it shows. Some programs only set the value, which names the state of
/// the one button in a group that is on.
fn is_ticked(widget: &Dict, value: Option<String>) -> bool {
    let states = widget.get::<Dict>(b"AP").and_then(|looks| looks.get::<Dict>(b"N"));
    let is_own = |state: &str| match &states {
        Some(states) => states.contains_key(state),
        None => widget.contains_key(b"V"),
    };
    widget.get::<Name>(b"AS").is_some_and(|state| state.as_str() != "Off")
        || value.is_some_and(|state| !matches!(&*state, "" | "Off") && is_own(&state))
}

/// What a list shows for the value that it stores.
fn option_label(widget: &Dict, value: String) -> String {
    let options = owner(widget, b"Opt").get::<Array>(b"Opt").unwrap_or_default();
    let mut pairs = options.iter::<Object>().filter_map(Object::into_array);
    let label = pairs.find_map(|pair| {
        let mut texts = pair.iter::<Object>().filter_map(text_of);
        (texts.next()? == value).then(|| texts.next())?
    });
    label.unwrap_or(value)
}

fn text_of(object: Object) -> Option<String> {
    match object {
        Object::String(string) => Some(text(string.as_bytes())),
        Object::Name(name) => Some(name.as_str().to_owned()),
        Object::Stream(stream) => Some(text(&stream.decoded().ok()?)),
        _ => None,
    }
}

/// The widget or the nearest of its ancestors that has `key`.
fn owner<'a>(widget: &Dict<'a>, key: &[u8]) -> Dict<'a> {
    let line = iter::successors(Some(widget.clone()), |it| it.get::<Dict>(b"Parent"));
    line.take(MAX_ANCESTORS).find(|it| it.contains_key(key)).unwrap_or_default()
}
