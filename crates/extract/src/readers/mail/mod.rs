//! Mail messages with their attachments, written alike from either kind of file.

mod header;
pub(super) mod mime;
pub(super) mod outlook;
mod rtf_body;

use super::{Context, text};
use crate::draft::{Draft, Gap};
use crate::{Document, Format, Location, Skip};

/// Writes a line of senders or recipients, given the name and the address of each.
fn write_people(words: &[impl AsRef<str>], draft: &mut Draft) -> Result<(), Skip> {
    let mut words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    words.dedup();
    draft.push_line(&words.join(" "))
}

/// Writes the formatted body, which is what its reader saw: the plain one may only say that there
/// is another. But where the formatted one is mostly pictures, the plain one has the words.
fn write_body(formatted: Document, plain: &str, draft: &mut Draft) -> Result<(), Skip> {
    let words = |text: &str| text.split_whitespace().filter(|it| !it.contains("://")).count();
    let formatted_words = words(&formatted.text());
    for section in formatted.sections {
        if section.location.is_some() {
            draft.begin(section.location.clone());
        }
        draft.push_document(Document { sections: vec![section] })?;
    }
    if formatted_words == 0 || words(plain) > 2 * formatted_words {
        draft.gap(Gap::Line);
        draft.push(&text::without_inline_data(plain.into()))?;
    }
    Ok(())
}

/// A locked or broken attachment costs only its own text, and is still found by name.
fn write_attachment(
    name: Option<&str>,
    content: Option<Document>,
    draft: &mut Draft,
) -> Result<(), Skip> {
    draft.begin(name.map(|name| Location::Attachment(name.to_owned())));
    draft.push_line(name.unwrap_or_default())?;
    draft.push_document(content.unwrap_or_default())
}

fn read_attached(bytes: Vec<u8>, format: Format, context: Context) -> Option<Document> {
    super::read(bytes, format, context.deeper()?).ok()
}

/// What `read` writes, as a document of its own.
fn apart(
    context: Context,
    read: impl FnOnce(&mut Draft) -> Result<(), Skip>,
) -> Result<Document, Skip> {
    let mut draft = Draft::new(context.limits.text_size);
    read(&mut draft).map(|()| draft.finish())
}

fn encrypted() -> Skip {
    Skip::Encrypted("the message needs its recipient's key".into())
}
