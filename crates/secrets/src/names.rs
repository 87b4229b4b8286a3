//! What the name of a variable, a field or a file says of its content.

use unicode_normalization::UnicodeNormalization;

use crate::labels::{self, Kind};
use crate::vocabulary::{ABOUT, ACCOUNTS, CURSORS};

const ENDINGS: &str = "apikey accesskey privatekey secretkey modelkey token secret password passwd \
    passphrase authorization cookie credential credentials";
/// Too short to end any name: `issue_key` and `bypass` are no secrets, nor is `PWD`.
const VARIABLE_ENDINGS: [&str; 4] = ["_KEY", "_PASS", "_PAT", "_PWD"];
/// Words that may mean a secret anywhere in a name.
const HINTS: &str = "key keys auth bearer sig signature pass pwd pw pat pin salt webhook dsn";
/// Last words that show a name to be about a secret, or where it is.
const BESIDE: &str = "file path dir folder url uri endpoint port host domain name id type mode \
    method limit count length ttl timeout enabled";
/// The extensions of what people write things down in, or take a picture of them with.
const NOTES: &str = "txt md csv tsv rtf doc docx odt hwp hwpx xls xlsx ods pdf text bak old \
    png jpg jpeg jfif tif tiff bmp webp";

/// Whether a field or a variable of this name is very likely to hold a secret.
pub fn names_a_secret(name: &str) -> bool {
    let folded = name.to_lowercase().replace(['_', '-'], "");
    let is_named = |start: &str| !CURSORS.has(start.trim_start_matches("next")) && start != "next";
    ENDINGS.split(' ').any(|ending| folded.strip_suffix(ending).is_some_and(is_named))
        || VARIABLE_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || matches!(name, "pwd" | "pass")
}

/// Whether a setting of this name may hold a secret, for where hiding too much costs little.
/// `MAX_TOKENS` and `GIT_AUTHOR_NAME` don't.
pub fn may_name_a_secret(name: &str) -> bool {
    let words = words_of_name(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let is_beside = words.last().is_some_and(|last| is_among(BESIDE, last));
    let hints =
        |word: &&str| is_among(HINTS, word) || names_a_secret(word) || word.ends_with("key");
    names_a_secret(name) || words.contains(&"webhook") || !is_beside && words.iter().any(hints)
}

/// The words of `write_file`, `write-file` or `writeFile`, in lowercase.
pub fn words_of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, c) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && c.is_uppercase()).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Whether a file, or a sheet or an attachment in one, has a name that [`find`](crate::find) heeds.
pub fn is_named_for_secrets(name: &str) -> bool {
    of_file(name) != Promise::Nothing
}

/// What a file's name leads one to expect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Promise {
    Nothing,
    /// `logins.txt`, which may hold passwords with no label.
    Accounts,
    /// `passwords.txt`, in which anything may be one.
    Secrets,
}

pub(crate) fn of_file(path: &str) -> Promise {
    if path.is_empty() {
        return Promise::Nothing;
    }
    // macOS stores Hangul letter by letter.
    let name: String = path.rsplit(['/', '\\']).next().unwrap_or(path).nfc().collect();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphabetic()).collect();
    // `password.py` handles passwords, and holds none.
    let is_note =
        extension.is_empty() || NOTES.split(' ').any(|it| it.eq_ignore_ascii_case(extension));
    match labels::ending(stem) {
        _ if !is_note || words.iter().any(|word| ABOUT.has(word)) => Promise::Nothing,
        Some(kind) if kind != Kind::Doubtful => Promise::Secrets,
        _ if words.iter().any(|word| ACCOUNTS.has_stem_of(word)) => Promise::Accounts,
        _ => Promise::Nothing,
    }
}
