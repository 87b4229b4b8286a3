//! Mail messages with their attachments.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::{html, text};
use crate::draft::{Draft, Gap};
use crate::{Format, Limits, Location, Skip};

/// How deeply forwarded messages are followed.
const MAX_DEPTH: u32 = 8;

pub(super) fn read(
    bytes: &[u8],
    limits: Limits,
    depth: u32,
    draft: &mut Draft,
) -> Result<(), Skip> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let message = MessageParser::new()
        .parse(bytes)
        .filter(|message| !message.headers().is_empty())
        .ok_or_else(|| Skip::unreadable("not a mail message"))?;
    if is_encrypted(&message) {
        return Err(Skip::Encrypted("the message needs its recipient's key".into()));
    }
    read_headers(&message, draft)?;

    for part in message.text_bodies() {
        let bytes = contents(&message, part);
        draft.gap(Gap::Line);
        match part.body {
            PartType::Html(_) => html::read(&html::decode(&bytes).unwrap_or_default(), draft)?,
            PartType::Text(_) => draft.push(&text::decode(&bytes).unwrap_or_default())?,
            _ => {}
        }
    }

    for part in message.attachments() {
        let name = part.attachment_name().or_else(|| part.message()?.subject());
        draft.begin(name.map(|name| Location::Attachment(name.to_owned())));
        draft.push_line(name.unwrap_or_default())?;
        // A locked or broken attachment costs only its own text, and is still found by name.
        if let Some(format) = format_of(part).filter(|_| depth < MAX_DEPTH)
            && let Ok(document) =
                super::read(contents(&message, part).into_owned(), format, limits, depth + 1)
        {
            draft.push_line(&document.text())?;
        }
    }
    Ok(())
}

fn is_encrypted(message: &Message) -> bool {
    message.content_type().is_some_and(|kind| {
        kind.subtype() == Some("encrypted")
            || kind.attribute("smime-type") == Some("enveloped-data")
    })
}

/// Writes the subject, and a line each of senders and recipients.
fn read_headers(message: &Message, draft: &mut Draft) -> Result<(), Skip> {
    draft.push_line(message.subject().unwrap_or_default())?;
    for people in [message.from(), message.to(), message.cc()].into_iter().flatten() {
        let words = people.iter().flat_map(|person| [person.name(), person.address()]);
        draft.push_line(&words.flatten().collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

fn format_of(part: &MessagePart) -> Option<Format> {
    match (&part.body, part.attachment_name()) {
        (PartType::Message(_), _) => Some(Format::Eml),
        (_, Some(name)) => Format::of(name),
        (PartType::Html(_), None) => Some(Format::Html),
        // A saved web page brings its style sheets as parts without a name.
        (PartType::Text(_), None) if part.is_content_type("text", "plain") => Some(Format::Text),
        _ => None,
    }
}

/// The bytes of a part. The parser takes text without a declared charset for UTF-8, but an
/// attached CP949 file declares none, so such text is taken from the message anew.
fn contents<'a>(message: &'a Message, part: &'a MessagePart) -> Cow<'a, [u8]> {
    let as_sent = || {
        let span = part.raw_body_offset() as usize..part.raw_end_offset() as usize;
        let raw = message.raw_message.get(span)?;
        match part.encoding {
            Encoding::None => Some(raw.into()),
            Encoding::Base64 => base64_decode(raw).map(Cow::Owned),
            Encoding::QuotedPrintable => quoted_printable_decode(raw).map(Cow::Owned),
        }
    };
    let declared = part.content_type().is_some_and(|kind| kind.has_attribute("charset"));
    (part.is_text() && !declared).then(as_sent).flatten().unwrap_or(part.contents().into())
}
