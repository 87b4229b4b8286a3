use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

static SAMPLE: WordFile = WordFile([
    File {
        lang: Lang::En,
        path: "",
        text: "# A: b\nyes: yes, of course,\n  \" ok, a: \"\n\nand:\n",
    },
    File { lang: Lang::Ko, path: "", text: "yes: 네\r\nand: 와, 과" },
]);

#[test]
fn a_list_has_each_languages_words_in_order() {
    assert_eq!(*SAMPLE.list("yes"), ["yes", "of course", " ok, a: ", "네"]);
    assert_eq!(SAMPLE.list("and + yes").of(Lang::Ko).collect::<Vec<_>>(), ["와", "과", "네"]);
    assert_eq!(["과", "b"].map(|word| SAMPLE.key_of(word)), [Some("and"), None]);
}

/// The keys of a file, each with its line, or else the first broken line and what is wrong with it.
fn keys(text: &str) -> Result<Vec<(usize, &str)>, (usize, &'static str)> {
    let (mut keys, mut goes_on) = (Vec::new(), false);
    for (number, line) in (1..).zip(text.lines()) {
        let words = match (line.starts_with(' '), line.split_once(':')) {
            (true, _) if goes_on => line,
            (true, _) => return Err((number, "an indented line must follow a comma")),
            _ if goes_on => return Err((number, "the line after a comma must be indented")),
            _ if line.is_empty() || line.starts_with('#') => continue,
            (_, None) => return Err((number, "a list must start with its key and a colon")),
            (_, Some((key, _))) if keys.iter().any(|(_, known)| *known == key) => {
                return Err((number, "the key is used twice"));
            }
            (_, Some((key, words))) => {
                keys.push((number, key));
                words
            }
        };
        goes_on = words.ends_with(',');
        let is_sound = |word: &str| {
            let quoted = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
            !quoted.unwrap_or(word).is_empty() && !quoted.unwrap_or(word).contains('"')
        };
        if !split(words).all(is_sound) {
            return Err((number, "a word is empty, or its quotes don't match"));
        }
    }
    Ok(keys)
}

#[test]
fn a_broken_list_is_reported_with_its_line() {
    for text in ["a: b\n  c", "a: b,\nc: d", "\nb, c", "a: b\na: c", "#\na: b,, c", "\na: \"b"] {
        assert_eq!(keys(text).unwrap_err().0, 2, "{text}");
    }
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

fn folder(lang: Lang) -> PathBuf {
    Path::new(ROOT).join("locales").join(lang.code()).join("words")
}

/// The names of a language's files of lists. A folder among them holds whole texts.
fn names(lang: Lang) -> BTreeSet<String> {
    let files = files_below(&folder(lang)).into_iter();
    let lists = files.filter(|path| path.parent() == Some(&folder(lang)));
    lists.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

fn keys_in(lang: Lang, name: &str) -> Vec<(usize, String)> {
    let text = fs::read_to_string(folder(lang).join(name)).unwrap();
    match keys(&text) {
        Ok(keys) => keys.into_iter().map(|(line, key)| (line, key.to_owned())).collect(),
        Err((line, fault)) => panic!("locales/{}/words/{name}:{line}: {fault}", lang.code()),
    }
}

#[test]
fn every_language_has_the_same_lists_and_none_is_broken() {
    for lang in Lang::ALL {
        assert_eq!(names(lang), names(Lang::En), "locales/{}/words", lang.code());
        for name in names(lang) {
            let (own, english) = (keys_in(lang, &name), keys_in(Lang::En, &name));
            let path = format!("locales/{}/words/{name}", lang.code());
            for ((line, key), (_, expected)) in own.iter().zip(&english) {
                assert_eq!(key, expected, "{path}:{line}: English has another key here");
            }
            assert_eq!(own.len(), english.len(), "{path}: English has another number of lists");
        }
    }
}

#[test]
fn every_list_that_the_code_names_exists() {
    let keys = names(Lang::En).into_iter().flat_map(|name| keys_in(Lang::En, &name));
    let keys: BTreeSet<_> = keys.map(|(_, key)| key).collect();
    let sources = files_below(&Path::new(ROOT).join("crates")).into_iter();
    for path in sources.filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let source = fs::read_to_string(&path).unwrap();
        let statics = source.split("static ").filter_map(|it| Some(it.split_once(';')?.0));
        for (_, rest) in statics.filter_map(|it| it.split_once(concat!(".list", "(\""))) {
            for key in rest.split('"').next().unwrap().split(" + ") {
                assert!(keys.contains(key), "{}: there is no list `{key}`", path.display());
            }
        }
    }
}
