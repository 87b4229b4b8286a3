//! The encoding that a page declares.

use std::borrow::Cow;

use encoding_rs::Encoding;
use html5gum::{StartTag, Token, Tokenizer};

use crate::Skip;
use crate::readers::text;

/// How far into a page its encoding is looked for.
const HEAD: usize = 4096;

pub(crate) fn decode<'a>(bytes: &'a [u8], language: &str) -> Result<Cow<'a, str>, Skip> {
    // A page whose markup can be read as ASCII isn't UTF-16, whatever it declares.
    text::decode_declared(bytes, declared_encoding(bytes).map(Encoding::output_encoding), language)
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    Tokenizer::new(&bytes[..bytes.len().min(HEAD)]).flatten().find_map(|token| match token {
        Token::StartTag(tag) if &tag.name[..] == b"meta" => charset(&tag),
        _ => None,
    })
}

fn charset(meta: &StartTag<()>) -> Option<&'static Encoding> {
    let attribute = |name: &[u8]| meta.attributes.get(name).map(|value| &value[..]);
    // The older form is `content="text/html; charset=euc-kr"`.
    let in_content = || attribute(b"content")?.rsplit(|&byte| byte == b'=').next();
    text::for_label(attribute(b"charset").or_else(in_content)?)
}
