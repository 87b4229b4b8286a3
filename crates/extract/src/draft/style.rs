//! The styles that change what text means, and how plain text shows them.

const STRIKE: &str = "~~";

/// The characters that Unicode has in a raised and a lowered form.
const LEVEL: &str = "0123456789+-−=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎";

/// Raised letters that read as well on the line, as in "1st".
const SUFFIXES: [&str; 11] = ["st", "nd", "rd", "th", "er", "re", "e", "ème", "o", "TM", "SM"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) struck: bool,
    pub(crate) script: Script,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Script {
    #[default]
    Normal,
    Super,
    Sub,
}

impl Style {
    /// Rewrites `text` from `start` on, so that it shows this style.
    pub(crate) fn show(self, text: &mut String, start: usize) {
        if self == Self::default() {
            return;
        }
        // Each line is marked, since a search or a part of a file may show only one.
        for line in text.split_off(start).split_inclusive(['\n', '\r']) {
            let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
            let (words, end) = rest.split_at(rest.trim_end().len());
            text.push_str(indent);
            if self.struck && !words.is_empty() {
                // Struck runs that touch share their marks.
                match text.strip_suffix(STRIKE) {
                    Some(before) => text.truncate(before.len()),
                    None => text.push_str(STRIKE),
                }
                self.script.write(words, text);
                text.push_str(STRIKE);
            } else {
                self.script.write(words, text);
            }
            text.push_str(end);
        }
    }
}

impl Script {
    /// The script of a name such as `super` or `subscript`.
    pub(crate) fn named(name: &str) -> Self {
        match name.get(..3) {
            Some("sup" | "Sup") => Self::Super,
            Some("sub" | "Sub") => Self::Sub,
            _ => Self::Normal,
        }
    }

    /// The script of text that stands so far above the line.
    pub(crate) fn of_offset(offset: i32) -> Self {
        match offset {
            0 => Self::Normal,
            1.. => Self::Super,
            _ => Self::Sub,
        }
    }

    fn write(self, words: &str, text: &mut String) {
        let (forms, sign) = match self {
            Self::Normal => return text.push_str(words),
            Self::Super => (RAISED, '^'),
            Self::Sub => (LOWERED, '_'),
        };
        if !words.contains(char::is_alphabetic) {
            let form = |c| LEVEL.chars().zip(forms.chars()).find(|(level, _)| *level == c);
            return text.extend(words.chars().map(|c| form(c).map_or(c, |(_, form)| form)));
        }
        let is_suffix = SUFFIXES.iter().any(|suffix| suffix.eq_ignore_ascii_case(words));
        if !(is_suffix && self == Self::Super) && text.ends_with(char::is_alphanumeric) {
            text.push(sign);
        }
        text.push_str(words);
    }
}
