//! The value that stands in the same line as its label.

use jipsa_locales::Words;

use crate::labels::{self, Kind, Label};
use crate::shape::{Shape, is_code, is_year, looks_random};
use crate::vocabulary::{EXAMPLE, GRAMMAR, NAMED, NETWORKS, ORDINARY, SENTENCES, TERMS};
use crate::words::{bare, describes, is_ordinary, line_from, line_to, span, suspects, words};

const SIGNS: [&str; 11] = [":=", "=>", "->", ":", "=", "：", "→", ">", "- ", "– ", "— "];

static LABEL_TAILS: Words = SENTENCES.list("label tails");
static VERBS: Words = SENTENCES.list("verbs + topics");
static TOPICS: Words = SENTENCES.list("topics");
static ADVERBS: Words = SENTENCES.list("adverbs");
static COPULAS: Words = SENTENCES.list("copulas");
static PREPOSITIONS: Words = SENTENCES.list("prepositions");
static CONJUNCTIONS: Words = SENTENCES.list("conjunctions");
static FURTHER: Words = SENTENCES.list("further");
static GENERAL: Words = SENTENCES.list("general");
static JOINTS: Words = SENTENCES.list("joints");
static CHOOSING: Words = SENTENCES.list("choosing");
static REMARKS: Words = SENTENCES.list("remarks");

/// How a label is joined to what follows it.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// `password: x`
    Sign,
    /// `the password is x`
    Verb,
    /// `pw x`
    Space,
}

/// A label that `heads_a_column` has other headers beside it, which are no values.
pub(crate) fn values<'a>(text: &'a str, label: &Label, heads_a_column: bool) -> Vec<&'a str> {
    let (before, rest) = (line_to(text, label.span.start), line_from(text, label.span.end));
    // As in the name of the gene Ssn6.
    if rest.starts_with(char::is_numeric)
        && !is_numbered(rest)
        && text[label.span.clone()].is_ascii()
    {
        return Vec::new();
    }
    let (link, after) = link(rest);
    if label.kind == Kind::Doubtful {
        let is_korean = !text[label.span.clone()].is_ascii();
        let value =
            first_value(after).filter(|it| !it.contains('(') && (link == Link::Sign || is_korean));
        return Vec::from_iter(value.filter(|value| is_value(label.kind, value)));
    }
    let before = before.rsplit(". ").next().unwrap_or(before);
    let is_example = words(before).any(|word| EXAMPLE.has_stem_of(word));
    let is_general = before.split(' ').any(|it| GENERAL.has(it));
    let name = &text[label.span.clone()];
    let follows_a_name =
        before.ends_with(", ") && words(before).any(|it| NAMED.has(it) || NETWORKS.has(it));
    let takes_words = matches!(label.kind, Kind::Password | Kind::Answers)
        && !heads_a_column
        && !is_example
        && match link {
            Link::Sign => true,
            Link::Verb => !is_general && !name.ends_with('s'),
            // "Password manager" is one term. "pw sunflower" and "비번 sunflower" are not.
            Link::Space => {
                name.len() <= 3 || !name.is_ascii() && after.is_ascii() || follows_a_name
            }
        };
    // "ID/PW: kim / x"
    let is_paired = before
        .trim_end()
        .strip_suffix('/')
        .is_some_and(|it| words(it).next_back().is_some_and(|it| NAMED.has(it)));
    let after = after.split_once('/').filter(|_| is_paired).map_or(after, |it| it.1.trim_start());

    let mut found = Vec::from_iter(direct(label.kind, link, after, takes_words));
    let sentence = rest.split(". ").next().unwrap_or(rest);
    if found.is_empty() && !is_example {
        // "The password for the router is x."
        let links = [(": ", Link::Sign), (" is ", Link::Verb)];
        let is_of = label.kind == Kind::Key
            || PREPOSITIONS.has_start_of(after)
            || sentence.trim_start().starts_with("to ");
        let later = links.iter().find_map(|(it, link)| Some((*link, sentence.split_once(it)?.1)));
        let takes_words = label.kind == Kind::Password && !is_general && !name.ends_with('s');
        let later = later.filter(|_| is_of);
        found.extend(later.and_then(|(link, after)| direct(label.kind, link, after, takes_words)));
    }
    if label.kind == Kind::Password && !heads_a_column && !is_example {
        found.extend(further(before, rest, label));
    }
    if !is_example || link == Link::Sign {
        let rest = if label.kind.comes_in_sets() { rest } else { sentence };
        // An address goes on with other settings.
        let rest = if before.contains("://") && link == Link::Sign { "" } else { rest };
        let is_plausible = |word: &&str| label.kind.comes_in_sets() || is_code(word);
        let near = words(rest).nth(5).map_or(rest.len(), |word| span(rest, word).start);
        let is_row = rest.starts_with(',') && !rest.starts_with(", ");
        let takes_digits = label.kind != Kind::Key && !is_row && !rest.contains('=');
        found.extend(suspects(rest, label.kind.comes_in_sets()).into_iter().filter(is_plausible));
        found.extend(suspects(&rest[..near], takes_digits).into_iter().filter(is_plausible));
        found.extend(subject(before, label.kind).filter(|_| link == Link::Space));
    }
    found
}

/// The value in "x is the password" and "went with x as the password".
fn subject(before: &str, kind: Kind) -> Option<&str> {
    let (at, joint) = JOINTS.iter().filter_map(|it| Some((before.rfind(it)?, *it))).max()?;
    let start = Some(&before[..at]).filter(|_| words(&before[at + joint.len()..]).count() <= 2)?;
    let word = words(start).next_back().filter(|it| suspects(it, true).iter().any(is_code));
    let phrase = CHOOSING.iter().find_map(|it| Some(start.rsplit_once(it)?.1));
    let is_phrase = |it: &&str| words(it).count() >= 3 && words(it).all(|word| !GRAMMAR.has(word));
    word.or(phrase.filter(|it| kind == Kind::Password && joint.contains(" as ") && is_phrase(it)))
}

/// Whether the whole of a field or a cell can be what a label of this kind announces.
pub(crate) fn is_value(kind: Kind, value: &str) -> bool {
    let shape = Shape::of(value);
    let is_word = !value.contains(' ');
    let is_random = shape != Shape::Fact && looks_random(value);
    match kind {
        _ if shape == Shape::Blank || TERMS.has(value) => false,
        Kind::Password | Kind::Phrase | Kind::Answers => {
            let is_date = value.starts_with("20") && value.get(4..5) == Some("-");
            // A birthday or a telephone number is a password too.
            let is_figure =
                value.len() >= 6 && value.is_ascii() && value.contains(char::is_numeric);
            is_word
                && (shape > Shape::Word
                    || is_figure && !is_date && !value.contains(['/', '\\', '(', '[']))
                || is_phrase(value)
        }
        Kind::Number | Kind::Codes => {
            let digits = value.matches(|c: char| c.is_ascii_digit()).count();
            let is_keyed = value.chars().all(|c| c.is_ascii_digit() || "*#- ".contains(c));
            is_keyed && digits >= 3
                || is_word && (shape == Shape::Mixed || shape > Shape::Word && digits >= 3)
        }
        Kind::Key => {
            let is_grouped = value.len() >= 19 && value.split(' ').all(|group| group.len() == 4);
            is_grouped || is_word && (value.len() >= 8 && shape > Shape::Word || is_random)
        }
        Kind::Doubtful => {
            let is_keyed = shape == Shape::Digits && value.contains(['*', '#', '-']);
            is_word && (shape == Shape::Mixed || is_random || is_keyed)
        }
    }
}

/// Whether one word or several make a password, and no remark about one.
fn is_phrase(value: &str) -> bool {
    let is_remark = |word: &&str| match word.is_ascii() || value.contains(' ') {
        true => Shape::of(word) < Shape::Word || is_ordinary(word),
        // 사랑해요 is a password, and 바꾸세요 is not.
        false => {
            ORDINARY.has_stem_of(word)
                || Shape::of(word) < Shape::Word
                || word.chars().count() < 3
                || REMARKS.has_end_of(word)
        }
    };
    words(value).filter(is_remark).count() * 4 <= words(value).count()
}

/// The further passwords in a line that gives one.
fn further<'a>(before: &str, rest: &'a str, label: &Label) -> Vec<&'a str> {
    let is_password = |value: &&str| is_value(label.kind, value);
    // A table that is turned on its side has them all in one row.
    if rest.starts_with('\t') && !before.contains('\t') {
        return rest.split('\t').filter(is_password).collect();
    }
    let others = FURTHER.iter().filter_map(|it| first_value(rest.split_once(it)?.1));
    others.filter(is_password).collect()
}

fn link(rest: &str) -> (Link, &str) {
    // `password2`, `client-key-data` and `secret_value` are still the label.
    let rest = rest
        .trim_start_matches(|c: char| c.is_ascii_digit() && rest.len() > 1 && is_numbered(rest));
    let tails = ["-data", "_data", "_hash", "_base", "_value"];
    let rest = tails
        .iter()
        .chain(LABEL_TAILS.iter())
        .find_map(|tail| rest.strip_prefix(tail))
        .unwrap_or(rest);
    // `PASSWORD_MIN_LENGTH` is about one.
    let rest = if rest.starts_with('_') { "" } else { rest.trim_start_matches("</td><td") };
    // `key="Password" value="x"` and `define('DB_PASSWORD', 'x')`
    let pairs = ["\" value=", "', ", "\", "];
    if let Some(after) = pairs.iter().find_map(|pair| rest.strip_prefix(pair)) {
        return (if rest.starts_with("\", ") { Link::Space } else { Link::Sign }, after);
    }
    let rest = rest.trim_start_matches(['"', '\'', '`', ')', ']', ' ']).trim_start_matches("**");
    let remark = rest.strip_prefix('(').and_then(|it| Some(it.split_once(')')?.1.trim_start()));
    let rest =
        remark.filter(|it| it.starts_with([':', '=']) || TOPICS.has_start_of(it)).unwrap_or(rest);
    let signed = SIGNS.iter().find_map(|sign| rest.strip_prefix(sign));
    let is_last_cell = |cell: &&str| !cell.trim_end_matches(['\t', '|', ' ']).contains(['\t', '|']);
    let cell = rest.strip_prefix(['\t', '|']).filter(is_last_cell);
    match (signed.or(cell), VERBS.strip_start(rest)) {
        (Some(after), _) => (Link::Sign, after.trim_start_matches("** ").trim_start()),
        (_, Some(after)) => {
            let after = after.trim_start_matches([' ', ':']);
            // "Changed the PIN to 2019" gives one, and "a password to remember" none.
            let is_purpose = rest.starts_with("to ") && !after.starts_with(char::is_numeric);
            let link = if is_purpose { Link::Space } else { Link::Verb };
            (link, ADVERBS.strip_start(after).unwrap_or(after))
        }
        _ => (Link::Space, rest.split(',').next().unwrap_or(rest).trim_start()),
    }
}

fn is_numbered(rest: &str) -> bool {
    rest.get(1..).is_some_and(|it| it.starts_with([':', '=', '"', ' ']))
}

/// The value that `after` starts with.
fn direct(kind: Kind, link: Link, after: &str, takes_words: bool) -> Option<&str> {
    let value = first_value(after)?;
    let is_quoted = span(after, value).start > 0 && !after.starts_with(['(', '*']);
    let clause = clause(after);
    if is_quoted {
        let is_sure = takes_words || link != Link::Space || Shape::of(value) > Shape::Word;
        // What a setting has in quotes is meant as it stands, unless it is a form's caption.
        let is_literal = takes_words
            && link == Link::Sign
            && value.is_ascii()
            && Shape::of(value) != Shape::Blank
            && labels::find(value).next().is_none()
            && !words(value).all(is_ordinary);
        return (is_sure && is_value(kind, value) || is_literal).then_some(value);
    }
    match Shape::of(value) {
        _ if kind == Kind::Key => {
            let groups = Some(clause).filter(|it| it.contains(' '));
            [value].into_iter().chain(groups).find(|it| is_value(kind, it))
        }
        Shape::Word => {
            // "비번은 해바라기야", but not "비밀번호는 소중한 정보".
            let stem = COPULAS.strip_end(clause);
            let is_korean = !value.is_ascii() && link == Link::Verb;
            // In a Korean sentence, an English word is the value whatever follows.
            let clause = if value.is_ascii() && !clause.is_ascii() { value } else { clause };
            let clause = if is_korean { stem.filter(|it| !it.contains(' '))? } else { clause };
            let is_remark = !clause.is_ascii() && clause.contains(' ') && kind == Kind::Password
                || link != Link::Sign && describes(value) && value.is_ascii();
            // A passphrase may be a sentence, but doesn't start as a remark does.
            let is_sentence = clause.is_ascii()
                && words(clause).count() >= 4
                && !describes(value)
                && (words(clause).take(3).all(|word| !describes(word))
                    || link == Link::Sign && !words(clause).any(|word| ORDINARY.has(word)));
            (takes_words && !is_remark && (is_sentence || is_value(kind, clause))).then_some(clause)
        }
        Shape::Serial | Shape::Digits if link == Link::Space && is_year(value) => None,
        Shape::Serial if link == Link::Space && kind == Kind::Number => None,
        _ if link == Link::Space && suspects(after, true).first() != Some(&value) => {
            (kind == Kind::Number || clause == value)
                .then_some(value)
                .filter(|it| is_value(kind, it))
        }
        _ => {
            // A card's number and a code are often written in groups.
            let is_group = |it: &&str| {
                it.len() <= 8
                    && it.is_ascii()
                    && !is_ordinary(it)
                    && (it.len() == value.len() || it.bytes().all(|byte| byte.is_ascii_digit()))
            };
            let last = clause.split(' ').skip(1).take_while(is_group).last().unwrap_or(value);
            let whole = &after[span(after, value).start..span(after, last).end];
            (is_value(kind, value) || is_value(kind, whole)).then_some(whole)
        }
    }
}

/// What is between the quotes that `after` starts with, or else its first word.
fn first_value(after: &str) -> Option<&str> {
    let quotes = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('「', '」')];
    let quoted = quotes.iter().find_map(|&(open, close)| {
        let inner = after.strip_prefix(open)?;
        let mut ends = inner.match_indices(close).map(|(end, _)| &inner[..end]);
        ends.find(|value| !value.ends_with('\\'))
    });
    quoted.or_else(|| {
        let word = after.split_whitespace().next()?;
        // An element ends at its closing tag, and a setting at the next one.
        let word = word.split("</").next().unwrap_or(word);
        let next = word.match_indices([';', '&']).find(|(at, _)| word[*at..].contains('='));
        Some(bare(&word[..next.map_or(word.len(), |(at, _)| at)]))
    })
}

fn clause(after: &str) -> &str {
    let stops = [", ", "; ", ". ", " (", "  ", "\t", " / ", " - ", " — ", " |", " #", "</"];
    let ends = stops.iter().chain(CONJUNCTIONS.iter()).filter_map(|stop| after.find(stop));
    after[..ends.min().unwrap_or(after.len())].trim_end_matches(['.', ',', ';', ')', ' ', '~', '"'])
}
