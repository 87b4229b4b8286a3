//! Finds the secrets in a text: the one list of their names and shapes.
//!
//! A secret gives itself away by its own shape, by a label beside it, by the heading or column
//! that it stands under, by a sentence about getting in, or by the name of its file. Only the value is hidden, so a note stays
//! readable, and a text that merely speaks of passwords loses nothing.

#![warn(missing_docs)]

mod hints;
mod json;
mod labels;
mod lists;
mod names;
mod phrases;
mod sentences;
mod shape;
mod tables;
mod telltales;
mod unlabelled;
mod vocabulary;
mod words;

use std::borrow::Cow;
use std::ops::Range;

pub use json::conceal_json;
pub use names::{is_named_for_secrets, may_name_a_secret, names_a_secret, words_of_name};
pub use shape::looks_random;
pub use telltales::{private_keys, telltales};
pub use words::span;

/// What stands in the place of a secret.
pub const HIDDEN: &str = "***";

/// The places of the secrets in `text`, in order and apart. `file` is the name or path of the file
/// that it came from, or empty.
pub fn find(text: &str, file: &str) -> Vec<Range<usize>> {
    let mut found = Found { text, spans: telltales(text).collect() };
    found.extend(unlabelled::passwords(text));
    found.extend(unlabelled::random(text));
    found.extend(phrases::unlabelled(text));
    let (mut reach, mut columns) = (lists::Reach::default(), tables::Reach::new());
    for label in labels::find(text) {
        let column = tables::column(text, &label, &mut columns);
        let values = sentences::values(text, &label, !column.is_empty());
        if column.is_empty() && (values.is_empty() || label.kind.comes_in_sets()) {
            found.extend(reach.under(text, &label));
        }
        found.extend(column.into_iter().chain(values));
    }
    found.extend(hints::values(text));
    found.extend(hints::grid(text));
    found.merge();
    let has_any = !found.spans.is_empty();
    found.extend(hints::neighbours(text, &found.spans));
    found.extend(lists::in_file(text, names::of_file(file), has_any));
    found.merge();
    found.spans
}

/// `text` with [`HIDDEN`] in the place of each secret that [`find`] finds.
pub fn conceal<'a>(text: &'a str, file: &str) -> Cow<'a, str> {
    let spans = find(text, file);
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    let (mut concealed, mut copied) = (String::new(), 0);
    for span in spans {
        concealed.extend([&text[copied..span.start], HIDDEN]);
        copied = span.end;
    }
    Cow::Owned(concealed + &text[copied..])
}

/// The finders hand back slices of the text, which spares each of them the counting.
struct Found<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
}

impl<'a> Found<'a> {
    fn extend(&mut self, secrets: impl IntoIterator<Item = &'a str>) {
        let spans = secrets.into_iter().map(|secret| span(self.text, secret));
        self.spans.extend(spans);
    }

    fn merge(&mut self) {
        self.spans.retain(|span| self.text[span.clone()].contains(|c| c != '*'));
        self.spans.sort_unstable_by_key(|span| span.start);
        self.spans.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
    }
}
