//! An answer for the page and for the terminal, made of the same pieces.

use jipsa_toolbox::{Item, Link, Part, View};

/// The text starts with `headline`, which says the value and the caption in one line.
pub(crate) fn answer(
    headline: String,
    value: String,
    caption: String,
    details: Vec<Item>,
    credit: Option<Link>,
) -> Part {
    let lines = details.iter().map(|Item { title, detail, .. }| match detail {
        Some(detail) => format!("{title}: {detail}"),
        None => title.clone(),
    });
    let lines = [headline].into_iter().chain(lines).chain(credit.clone().map(|link| link.title));
    Part::new(Vec::from_iter(lines).join("\n"), View::Answer { value, caption, details, credit })
}
