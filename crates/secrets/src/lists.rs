//! Values that stand in lines of their own: under a heading, or in a file that is named for them.

use crate::labels::{self, Kind, Label};
use crate::names::Promise;
use crate::phrases;
use crate::sentences::is_value;
use crate::vocabulary::GRAMMAR;
use crate::words::{Shape, is_sentence, is_year, line_around, line_from, span, suspects, words};

/// The bytes after its label within which a set of codes or a phrase stands.
const SET: usize = 3_000;
/// The lines within which a chat answers "what is the password?"
const REPLIES: usize = 3;

/// How far each kind of list has been read, so that a text full of labels is still read once.
#[derive(Default)]
pub(crate) struct Reach {
    codes: usize,
    phrase: usize,
    entries: usize,
}

impl Reach {
    /// The values in the lines that follow a label.
    pub(crate) fn under<'a>(&mut self, text: &'a str, label: &Label) -> Vec<&'a str> {
        let line = line_around(text, label.span.start);
        let (start, below) = (label.span.end, &text[span(text, line).end..]);
        let set = |reached: &mut usize| {
            let is_new = start + SET / 2 > *reached;
            let end = if is_new { text.floor_char_boundary(start + SET) } else { start };
            *reached = end.max(*reached);
            &text[start..end]
        };
        match label.kind {
            Kind::Doubtful if words(line).count() > 2 => Vec::new(),
            Kind::Codes => set(&mut self.codes).lines().skip(1).flat_map(codes).collect(),
            Kind::Phrase => phrases::labelled(set(&mut self.phrase)),
            _ if start < self.entries => Vec::new(),
            kind if is_heading(line, line_from(text, start)) => {
                let lines = paragraphs(below, line.starts_with('#'));
                self.entries = lines.last().map_or(start, |last| span(text, last).start);
                let takes_words = labels::ending(line).is_some() && words(line).count() <= 4;
                lines.into_iter().flat_map(|line| entry(line, kind, takes_words)).collect()
            }
            kind => {
                let is_asked = line.contains(['?', '뭐', '뭔']) || line.contains("알려");
                let lines = below.lines().skip(1).filter(|line| !line.trim().is_empty());
                let replies = lines.take(if is_asked { REPLIES } else { 0 });
                let replies = replies.filter(|reply| words(reply).nth(16).is_none());
                replies.flat_map(|reply| suspects(reply, kind != Kind::Key)).collect()
            }
        }
    }
}

/// The values that a file's name gives away. `has_any` says whether its text gave any away.
pub(crate) fn in_file(text: &str, promise: Promise, has_any: bool) -> Vec<&str> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_prose = |line: &str| is_sentence(line) && line.ends_with(['.', '!', '?', '다', '요']);
    let bytes_of_prose = || lines().filter(|line| is_prose(line)).map(str::len).sum::<usize>();
    match promise {
        Promise::Nothing => Vec::new(),
        Promise::Secrets if has_any || bytes_of_prose() * 2 < text.trim().len() => {
            let is_harmless = |line: &str| {
                is_prose(line)
                    && labels::find(line).next().is_none()
                    && words(line).all(|word| Shape::of(word) <= Shape::Word)
            };
            lines().filter(|line| !is_harmless(line)).collect()
        }
        _ => lines().flat_map(|line| suspects(line, promise == Promise::Secrets)).collect(),
    }
}

fn is_heading(line: &str, after_label: &str) -> bool {
    let has_value = after_label.trim_end_matches(['=', '*', ' ']).contains([':', '=', '\t']);
    let is_short = words(line).count() <= 6 && words(after_label).count() <= 3 && !has_value;
    is_short && !is_sentence(line) && !line.contains('?') || line.trim_end().ends_with(':')
}

/// The lines up to the next blank one, or under a heading of Markdown up to the next heading.
fn paragraphs(below: &str, is_markdown: bool) -> Vec<&str> {
    let is_blank = |line: &&str| !line.contains(char::is_alphanumeric);
    let lines = below.lines().skip(1).skip_while(is_blank);
    lines
        .take_while(|line| {
            !line.starts_with("# ") && !line.starts_with("##") && (is_markdown || !is_blank(line))
        })
        .collect()
}

/// The secrets in one line of a list, such as `Netflix: sunflower`.
fn entry(line: &str, kind: Kind, takes_words: bool) -> Vec<&str> {
    let mut found =
        suspects(line, !matches!(kind, Kind::Key | Kind::Doubtful) && !is_sentence(line));
    let signs = [": ", " = ", " - ", " / ", "\t", "? ", " → ", " -> "];
    let named = signs.iter().filter_map(|sign| line.rsplit_once(sign)).min_by_key(|it| it.1.len());
    let is_alone = words(line).count() == 1 && !line.trim_start().starts_with(['-', '*', '#']);
    let value = named.map(|it| it.1).or(is_alone.then_some(line)).map(str::trim);
    let is_sure = match kind {
        Kind::Answers => true,
        Kind::Password => takes_words && value.is_some_and(|it| it.is_ascii() && !it.contains(' ')),
        _ => takes_words,
    };
    found.extend(
        value.filter(|value| is_sure && !value.ends_with(['?', ':']) && is_value(kind, value)),
    );
    found
}

/// The codes in a line that holds little else.
fn codes(line: &str) -> Vec<&str> {
    let is_code = |word: &&str| {
        let groups: Vec<_> = word.split('-').map(str::len).collect();
        let is_grouped = groups.len() > 1 && groups.iter().all(|it| *it == groups[0] && *it >= 4);
        let is_number = word.chars().all(|c| c.is_ascii_digit() || "[]:.-".contains(c));
        Shape::of(word) > Shape::Word
            || is_grouped && word.is_ascii()
            || is_number && !word.contains('-')
    };
    let (codes, others): (Vec<_>, Vec<_>) = words(line).partition(is_code);
    let length: usize = codes.iter().map(|code| code.len()).sum();
    let is_list = others.len() <= codes.len().max(2) && !others.iter().any(|it| GRAMMAR.has(it));
    let is_dated = codes.iter().all(|code| is_year(code) || code.len() <= 2) && !others.is_empty();
    if is_list && length >= 4 && !is_dated { codes } else { Vec::new() }
}
