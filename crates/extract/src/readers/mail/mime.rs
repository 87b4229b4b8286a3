//! Messages as they travel, which is how `.eml` files keep them.
//!
//! `mail-parser` finds the parts. Their text is decoded here, as it takes whatever has no charset,
//! or one that it doesn't know, for UTF-8.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{HeaderName, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::header::Headers;
use super::{apart, encrypted, read_attached, write_attachment, write_body, write_people};
use crate::draft::{Draft, Gap};
use crate::readers::{Context, html, text};
use crate::{Document, Format, Skip};

pub(crate) fn read(bytes: &[u8], context: Context, draft: &mut Draft) -> Result<(), Skip> {
    // PowerShell and Notepad save a whole message as UTF-16.
    let recoded = text::utf16(bytes).map(|encoding| encoding.decode(bytes).0);
    let bytes = recoded.as_deref().map_or(bytes, str::as_bytes);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let bytes = with_line_feeds(bytes);
    let message = MessageParser::new()
        .parse(&*bytes)
        .filter(|message| !message.headers().is_empty())
        .ok_or_else(|| Skip::unreadable("not a mail message"))?;
    if is_encrypted(&message) {
        return Err(encrypted());
    }
    let reader = Reader { message: &message, context };
    let headers = reader.headers(message.root_part());
    draft.push_line(&headers.text(HeaderName::Subject).unwrap_or_default())?;
    for name in [HeaderName::From, HeaderName::To, HeaderName::Cc] {
        write_people(&headers.people(name), draft)?;
    }
    reader.read_body(draft)?;
    message.attachments().try_for_each(|part| reader.read_attachment(part, draft))
}

/// Old Mac programs end a line with a carriage return alone.
fn with_line_feeds(bytes: &[u8]) -> Cow<'_, [u8]> {
    if bytes.contains(&b'\n') {
        return bytes.into();
    }
    bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect()
}

fn is_encrypted(message: &Message) -> bool {
    message.content_type().is_some_and(|kind| {
        kind.subtype() == Some("encrypted")
            || kind.attribute("smime-type") == Some("enveloped-data")
    })
}

struct Reader<'a> {
    message: &'a Message<'a>,
    context: Context<'a>,
}

impl<'a> Reader<'a> {
    fn read_body(&self, draft: &mut Draft) -> Result<(), Skip> {
        let Message { text_body, html_body, .. } = self.message;
        let plain_only = text_body.iter().filter(|id| !html_body.contains(id));
        let plain = self.body(plain_only)?.text();
        write_body(self.body(html_body.iter())?, &plain, draft)
    }

    fn body(&self, ids: impl Iterator<Item = &'a u32>) -> Result<Document, Skip> {
        let parts = ids.filter_map(|&id| self.message.part(id)).filter(|part| part.is_text());
        apart(self.context, |draft| {
            for part in parts {
                let text = self.text(part)?;
                draft.gap(Gap::Line);
                match part.body {
                    PartType::Html(_) => html::read(&text, draft),
                    _ => draft.push(&text::without_inline_data(text.into())),
                }?;
            }
            Ok(())
        })
    }

    fn read_attachment(&self, part: &'a MessagePart<'a>, draft: &mut Draft) -> Result<(), Skip> {
        let name = self.headers(part).file_name();
        let content = format_of(part, name.as_deref()).and_then(|format| {
            let is_text = format.is_plain() || matches!(format, Format::Markdown | Format::Html);
            let bytes = if is_text && charset(part).is_some() {
                self.text(part).ok()?.into_bytes()
            } else {
                self.bytes(part).into_owned()
            };
            read_attached(bytes, format, self.context)
        });
        let subject = || {
            let message = part.message()?;
            Reader { message, ..*self }.headers(message.root_part()).text(HeaderName::Subject)
        };
        write_attachment(name.or_else(subject).as_deref(), content, draft)
    }

    fn headers(&self, part: &'a MessagePart<'a>) -> Headers<'a> {
        Headers {
            list: &part.headers,
            source: &self.message.raw_message,
            charset: self.message.parts.iter().find_map(charset),
            language: self.context.language,
        }
    }

    fn text(&self, part: &'a MessagePart<'a>) -> Result<String, Skip> {
        let (bytes, language) = (self.bytes(part), self.context.language);
        let text = match (charset(part), &part.body) {
            // The parser knows UTF-7, which the web has banned.
            (None, PartType::Text(text) | PartType::Html(text)) if is_7_bit(&bytes) => text.clone(),
            (None, PartType::Html(_)) => html::decode(&bytes, language)?,
            (declared, _) => text::decode_declared(&bytes, declared, language)?,
        };
        Ok(text.into_owned())
    }

    /// The bytes of a part, before the parser made text of them.
    fn bytes(&self, part: &'a MessagePart<'a>) -> Cow<'a, [u8]> {
        let as_sent = || {
            let span = part.raw_body_offset() as usize..part.raw_end_offset() as usize;
            let raw = self.message.raw_message.get(span)?;
            match part.encoding {
                mail_parser::Encoding::None => Some(raw.into()),
                mail_parser::Encoding::Base64 => base64_decode(raw).map(Cow::Owned),
                mail_parser::Encoding::QuotedPrintable => {
                    quoted_printable_decode(raw).map(Cow::Owned)
                }
            }
        };
        part.is_text().then(as_sent).flatten().unwrap_or(part.contents().into())
    }
}

fn is_7_bit(bytes: &[u8]) -> bool {
    bytes.is_ascii() && !bytes.contains(&0)
}

fn charset(part: &MessagePart) -> Option<&'static Encoding> {
    text::for_label(part.content_type()?.attribute("charset")?.as_bytes())
}

fn format_of(part: &MessagePart, name: Option<&str>) -> Option<Format> {
    match (&part.body, name) {
        (PartType::Message(_), _) => Some(Format::Eml),
        _ if part.is_content_type("application", "pdf") => {
            name.and_then(Format::of).or(Some(Format::Pdf))
        }
        (_, Some(name)) => Format::of(name),
        (PartType::Html(_), None) => Some(Format::Html),
        // A saved web page brings its style sheets as parts without a name.
        (PartType::Text(_), None) => ["plain", "calendar"]
            .iter()
            .any(|subtype| part.is_content_type("text", subtype))
            .then_some(Format::Text),
        _ => None,
    }
}
