//! The tokens of an RTF file.

use std::iter;

pub(super) enum Token<'a> {
    Open,
    Close,
    Byte(u8),
    /// A control word or symbol. An optional one starts a group that may be skipped if unknown.
    Word {
        name: &'a str,
        value: Option<i32>,
        optional: bool,
    },
}

pub(super) fn tokens(mut input: &[u8]) -> impl Iterator<Item = Token<'_>> {
    iter::from_fn(move || {
        let mut optional = false;
        loop {
            return Some(match *input.split_off_first()? {
                b'{' => Token::Open,
                b'}' => Token::Close,
                b'\r' | b'\n' => continue,
                b'\\' if input.first() == Some(&b'*') => {
                    input.split_off_first();
                    optional = true;
                    continue;
                }
                b'\\' => escape(&mut input, optional)?,
                byte => Token::Byte(byte),
            });
        }
    })
}

/// The token after a backslash.
fn escape<'a>(input: &mut &'a [u8], optional: bool) -> Option<Token<'a>> {
    let name = take_while(input, u8::is_ascii_alphabetic);
    if name.is_empty() {
        return Some(match input.split_off(..1)? {
            &[byte @ (b'\\' | b'{' | b'}')] => Token::Byte(byte),
            b"'" => {
                let digits = String::from_utf8_lossy(input.split_off(..2)?);
                Token::Byte(u8::from_str_radix(&digits, 16).unwrap_or(b'?'))
            }
            symbol => {
                Token::Word { name: str::from_utf8(symbol).unwrap_or(""), value: None, optional }
            }
        });
    }
    let signed = matches!(input, [b'-', b'0'..=b'9', ..]) && input.split_off_first().is_some();
    let digits = take_while(input, u8::is_ascii_digit).parse::<i32>().ok();
    let value = digits.map(|number| if signed { -number } else { number });
    *input = input.strip_prefix(b" ").unwrap_or(input);
    if name == "bin" {
        // So many raw bytes follow, and they may look like braces.
        input.split_off(..value.and_then(|length| length.try_into().ok()).unwrap_or(0))?;
    }
    Some(Token::Word { name, value, optional })
}

/// Splits off the ASCII characters that `accept` is true of.
fn take_while<'a>(input: &mut &'a [u8], accept: fn(&u8) -> bool) -> &'a str {
    let (taken, rest) = input.split_at(input.iter().take_while(|byte| accept(byte)).count());
    *input = rest;
    str::from_utf8(taken).unwrap_or("")
}
