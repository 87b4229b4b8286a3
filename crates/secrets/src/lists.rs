//! Values that stand in lines of their own: under a heading, or in a file that is named for them.

use jipsa_locales::Words;

use crate::labels::{self, Kind, Label};
use crate::names::Promise;
use crate::phrases;
use crate::sentences::is_value;
use crate::shape::{Shape, is_code, is_grouped, is_year};
use crate::vocabulary::{GRAMMAR, SENTENCES};
use crate::words::{is_sentence, span, suspects, whole_line, words};

static ANNOUNCING: Words = SENTENCES.list("announcing");
static LEADING_ON: Words = SENTENCES.list("leading on");
static ASKING: Words = SENTENCES.list("asking");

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
        let Some(line) = whole_line(text, label.span.start) else { return Vec::new() };
        let (start, below) = (label.span.end, &text[span(text, line).end..]);
        let near = &below[..below.floor_char_boundary(SET)];
        let set = |reached: &mut usize| {
            let is_new = start + SET / 2 > *reached;
            let end = if is_new { text.floor_char_boundary(start + SET) } else { start };
            *reached = end.max(*reached);
            &text[start..end]
        };
        match label.kind {
            Kind::Doubtful if words(line).nth(2).is_some() => Vec::new(),
            Kind::Codes => set_of_codes(set(&mut self.codes)),
            Kind::Phrase => phrases::labelled(set(&mut self.phrase)),
            kind if is_heading(line) || kind == Kind::Answers => {
                let is_title = labels::ending(line).is_some() && words(line).count() <= 4;
                let announces = is_title || ANNOUNCING.has_part_of(line);
                let field = field(line, near).filter(|it| announces && is_value(kind, it));
                let is_new = start >= self.entries;
                let lines = paragraphs(if is_new { below } else { "" }, line.starts_with('#'));
                self.entries = lines.last().map_or(self.entries, |last| span(text, last).start);
                lines
                    .into_iter()
                    .flat_map(|line| entry(line, kind, is_title))
                    .chain(field)
                    .collect()
            }
            kind => {
                let is_asked = ASKING.has_part_of(line);
                let lines = near.lines().skip(1).filter(|line| !line.trim().is_empty());
                let replies = lines.take(if is_asked { REPLIES } else { 0 });
                let replies = replies.filter(|reply| words(reply).nth(16).is_none());
                replies.flat_map(|reply| answer(reply, kind)).collect()
            }
        }
    }
}

/// The values that a file's name gives away. `has_any` says whether its text gave any away.
pub(crate) fn in_file(text: &str, promise: Promise, has_any: bool) -> Vec<&str> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    // A passphrase may be a sentence, but has no full stop.
    let is_prose = |line: &str| {
        is_sentence(line) && line.ends_with(|c: char| ".!?".contains(c) || !c.is_ascii())
    };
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
        _ => {
            // A row starts with whose account it is.
            let values = |line| {
                let is_first =
                    move |it: &&str| span(line, it).start == 0 && words(line).count() > 1;
                suspects(line, promise == Promise::Secrets)
                    .into_iter()
                    .filter(move |it| !is_first(it) && (promise == Promise::Secrets || is_code(it)))
            };
            lines().flat_map(values).collect()
        }
    }
}

/// Whether a line is a title that ends in its label, or a sentence that leads to a list.
fn is_heading(line: &str) -> bool {
    let line = if line.starts_with('=') { line.trim_matches('=') } else { line };
    let line = line.trim_end_matches(['*', ' ', '-']);
    let has_value = line.trim_end_matches(':').contains([':', '=', '\t', ',', '?']);
    match is_sentence(line) {
        // The head of a function.
        _ if line.ends_with("):") && !line.contains(" (") => false,
        true => LEADING_ON.has_end_of(line) && !line.contains('('),
        false => !has_value && words(line).count() <= 6 && labels::ending(line).is_some(),
    }
}

/// Under "Password" alone stands the password, which may have several words.
fn field<'a>(heading: &str, below: &'a str) -> Option<&'a str> {
    let is_plural =
        heading.trim_end_matches([':', ' ']).trim_end_matches(" is").ends_with(['s', 'S']);
    let first = below.lines().skip(1).take(3).map(str::trim).find(|line| !line.is_empty());
    first.filter(|line| {
        !is_plural && line.is_ascii() && !line.contains([':', '=']) && !line.contains("- ")
    })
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
    // A setting such as `min_length: 12` is about passwords.
    if line.split_once(": ").is_some_and(|(name, _)| name.contains('_')) {
        return Vec::new();
    }
    let mut found =
        suspects(line, !matches!(kind, Kind::Key | Kind::Doubtful) && !is_sentence(line));
    found.retain(|word| takes_words || is_code(word));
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

/// The secret in a chat's answer to a question for one.
fn answer(reply: &str, kind: Kind) -> Vec<&str> {
    let said = reply.rsplit_once(": ").or(reply.rsplit_once("] ")).map(|it| it.1.trim());
    let is_word = |it: &&str| it.len() >= 8 && it.bytes().all(|byte| byte.is_ascii_alphabetic());
    let word = said.filter(|it| kind == Kind::Password && is_word(it) && is_value(kind, it));
    let is_brief = words(said.unwrap_or(reply)).count() <= 3;
    let found = suspects(reply, kind != Kind::Key && is_brief).into_iter();
    found.filter(|it| is_brief || is_code(it)).chain(word).collect()
}

/// Codes come several at a time and all alike, or one stands alone straight under its label.
fn set_of_codes(text: &str) -> Vec<&str> {
    let mut lines = text.lines().skip(1).map(str::trim).filter(|line| !line.is_empty()).peekable();
    let alone = lines.peek().copied().filter(|it| is_value(Kind::Codes, it));
    let found: Vec<_> = lines.flat_map(codes).collect();
    let alike = |code: &&str| found.iter().filter(|it| it.len() == code.len()).count();
    let is_set = found.iter().any(|code| code.len() >= 4 && alike(code) >= 3);
    if is_set { found } else { Vec::from_iter(alone) }
}

/// The codes in a line that holds little else.
fn codes(line: &str) -> Vec<&str> {
    let is_code = |word: &&str| {
        let is_number = word.chars().all(|c| c.is_ascii_digit() || "[]:.,-".contains(c));
        Shape::of(word) > Shape::Word || is_grouped(word) || is_number && !word.contains('-')
    };
    let (codes, others): (Vec<_>, Vec<_>) = words(line).partition(is_code);
    let length: usize = codes.iter().map(|code| code.len()).sum();
    let is_list = others.len() <= codes.len().max(2) && !others.iter().any(|it| GRAMMAR.has(it));
    let is_dated = codes.iter().all(|code| is_year(code) || code.len() <= 2) && !others.is_empty();
    if is_list && length >= 4 && !is_dated { codes } else { Vec::new() }
}
