//! The text of headers.
//!
//! Senders break the rules in three ways that mail programs forgive: they send 8-bit text as it
//! is, name charsets as Windows does, and divide a character between two encoded words.

use encoding_rs::Encoding;
use mail_parser::parsers::MessageStream;
use mail_parser::{Header, HeaderName};
use percent_encoding::percent_decode_str;

use crate::readers::text;

type Charset = Option<&'static Encoding>;

/// The headers of a message or of one part.
pub(super) struct Headers<'a> {
    pub(super) list: &'a [Header<'a>],
    /// The bytes that their offsets point into.
    pub(super) source: &'a [u8],
    /// That of the body, in which 8-bit text is likely to be too.
    pub(super) charset: Charset,
    pub(super) language: &'a str,
}

impl Headers<'_> {
    /// A header's value, on one line.
    pub(super) fn text(&self, name: HeaderName) -> Option<String> {
        let header = self.list.iter().rfind(|header| header.name == name)?;
        let value = self.source.get(header.offset_start as usize..header.offset_end as usize)?;
        let pieces = pieces(value, self.charset);
        let text: String = pieces.iter().map(|(charset, it)| self.decode(it, *charset)).collect();
        Some(text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The name and the address of everyone in a header.
    pub(super) fn people(&self, name: HeaderName) -> Vec<String> {
        let line = self.text(name).unwrap_or_default() + "\n";
        let value = MessageStream::new(line.as_bytes()).parse_address();
        let people = value.as_address().into_iter().flat_map(|people| people.iter());
        people.flat_map(|it| [it.name(), it.address()]).flatten().map(str::to_owned).collect()
    }

    pub(super) fn file_name(&self) -> Option<String> {
        self.parameter(HeaderName::ContentDisposition, "filename")
            .or_else(|| self.parameter(HeaderName::ContentType, "name"))
    }

    fn parameter(&self, header: HeaderName, name: &str) -> Option<String> {
        let line = self.text(header)? + "\n";
        self.extended_parameter(&line, name).or_else(|| {
            let value = MessageStream::new(line.as_bytes()).parse_content_type();
            value.as_content_type()?.attribute(name).map(str::to_owned)
        })
    }

    /// A parameter as RFC 2231 writes it: `name*0*=charset''%B0; name*1*=%A1`.
    fn extended_parameter(&self, line: &str, name: &str) -> Option<String> {
        let parameters = line.split(';').filter_map(|it| it.trim().split_once('='));
        let is_piece = |key: &str| key.split_once('*').is_some_and(|(it, _)| it == name);
        let pieces = parameters.filter(|(key, _)| is_piece(&key.to_ascii_lowercase()));
        let value: String = pieces.map(|(_, piece)| piece.trim_matches('"')).collect();
        let (label, rest) = value.split_once('\'')?;
        let (_language, escaped) = rest.split_once('\'')?;
        let bytes: Vec<u8> = percent_decode_str(escaped).collect();
        Some(self.decode(&bytes, text::for_label(label.as_bytes())))
    }

    fn decode(&self, bytes: &[u8], charset: Charset) -> String {
        let text = text::decode_declared(bytes, charset, self.language);
        text.unwrap_or_else(|_| String::from_utf8_lossy(bytes)).into_owned()
    }
}

/// Cuts a value into stretches of one charset each, in which encoded words are undone.
fn pieces(mut value: &[u8], charset: Charset) -> Vec<(Charset, Vec<u8>)> {
    let mut pieces: Vec<(Charset, Vec<u8>)> = Vec::new();
    let mut plain = Vec::new();
    while let Some((&byte, rest)) = value.split_first() {
        let Some((word_charset, word, rest)) = encoded_word(value) else {
            plain.push(byte);
            value = rest;
            continue;
        };
        value = rest;
        let is_adjacent = plain.trim_ascii().is_empty();
        match pieces.last_mut() {
            // A word in ISO-2022-JP ends with an escape, which no other may follow.
            Some((last, bytes)) if is_adjacent && *last == word_charset && !bytes.is_ascii() => {
                bytes.extend(word);
            }
            _ if is_adjacent => pieces.push((word_charset, word)),
            _ => pieces.extend([(charset, plain.clone()), (word_charset, word)]),
        }
        plain.clear();
    }
    pieces.push((charset, plain));
    pieces
}

/// The charset and bytes of the `=?charset?B?…?=` that `value` starts with, and what follows it.
fn encoded_word(value: &[u8]) -> Option<(Charset, Vec<u8>, &[u8])> {
    let mut fields = value.strip_prefix(b"=?")?.splitn(3, |&byte| byte == b'?');
    let (label, method, rest) = (fields.next()?, fields.next()?, fields.next()?);
    let mut stream = MessageStream::new(rest);
    let bytes = match method {
        b"B" | b"b" => stream.decode_base64_word(),
        b"Q" | b"q" => stream.decode_quoted_printable_word(),
        _ => None,
    }?;
    let label = label.split(|&byte| byte == b'*').next()?;
    Some((text::for_label(label), bytes, rest.get(stream.offset()..)?))
}
