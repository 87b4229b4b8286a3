//! The signs that Word takes from the fonts Symbol and Wingdings, which have codes of their own.

const GREEK_UPPER: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
const GREEK_LOWER: &str = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ";

/// The sign of this code, unless it is only an ornament.
pub(super) fn in_font(font: &str, code: u16) -> Option<char> {
    let [high, low] = code.to_be_bytes();
    match font {
        "Symbol" => symbol(low),
        "Wingdings" => wingding(low),
        "Wingdings 2" => match low {
            0x4f => Some('✗'),
            0x50 => Some('✓'),
            0x52 => Some('☑'),
            0x51 | 0x53 | 0x54 => Some('☒'),
            0x2a | 0xa3 => Some('☐'),
            _ => None,
        },
        _ => char::from_u32(code.into()).filter(|_| high != 0xf0),
    }
}

fn symbol(code: u8) -> Option<char> {
    Some(match code {
        b'A'..=b'Z' => GREEK_UPPER.chars().nth((code - b'A').into())?,
        b'a'..=b'z' => GREEK_LOWER.chars().nth((code - b'a').into())?,
        b' ' | b'%' | b'(' | b')' | b'+'..=b'?' => code.into(),
        0xa3 => '≤',
        0xa5 => '∞',
        0xac => '←',
        0xae => '→',
        0xb0 => '°',
        0xb1 => '±',
        0xb3 => '≥',
        0xb4 => '×',
        0xb7 => '•',
        0xb8 => '÷',
        0xb9 => '≠',
        0xbb => '≈',
        0xd6 => '√',
        _ => return None,
    })
}

fn wingding(code: u8) -> Option<char> {
    Some(match code {
        0x6f..=0x72 | 0xa8 => '☐',
        0x78 | 0xfd => '☒',
        0xfe => '☑',
        0xfb => '✗',
        0xfc => '✓',
        0xdf | 0xe7 => '←',
        0xe0 | 0xe8 => '→',
        _ => return None,
    })
}
