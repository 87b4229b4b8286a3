//! From what someone calls a program to the program.

use std::sync::LazyLock;

use jipsa_locales::{WordFile, Words, words};
use jipsa_messages::{Lang, Problem, problem};
use jipsa_platform::desktop::Program;
use unicode_normalization::UnicodeNormalization;

use crate::fold;
use crate::folders::DESKTOP;

static PROGRAMS: WordFile = words!("programs.txt");
static TRIMMINGS: Words = DESKTOP.list("trimmings");
const NEAR_NAMES: usize = 5;

/// The installed programs.
#[derive(Debug)]
pub(crate) struct Catalog {
    programs: Vec<Program>,
}

/// What a name stands for.
#[derive(Debug, PartialEq)]
pub(crate) enum Lookup<'a> {
    One(&'a Program),
    /// A kind of program, such as "editor", of which several are installed. The likeliest is first.
    Several(Vec<&'a Program>),
    Unknown,
}

impl Catalog {
    pub(crate) fn new(mut programs: Vec<Program>) -> Self {
        programs.sort_by_cached_key(|program| fold(&program.name));
        Self { programs }
    }

    pub(crate) fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The program to start for a name.
    pub(crate) fn likeliest(&self, name: &str) -> Result<&Program, Problem> {
        Ok(self.candidates(name)?[0])
    }

    /// The programs that a name may mean: at least one, and the likeliest first.
    pub(crate) fn candidates(&self, name: &str) -> Result<Vec<&Program>, Problem> {
        match self.lookup(name) {
            Lookup::One(program) => Ok(vec![program]),
            Lookup::Several(programs) => Ok(programs),
            Lookup::Unknown => Err(self.not_found(name)),
        }
    }

    /// Finds a program by a name that is certainly its own. Likeness is never enough.
    pub(crate) fn lookup(&self, name: &str) -> Lookup<'_> {
        let name = fold(name.trim().trim_end_matches(".exe"));
        let synonyms = synonyms(&name);
        let called =
            |name: &str| self.matching(|program| names(program).any(|own| fold(own) == name));
        let shortened =
            |name: &str| self.matching(|program| names(program).any(|own| essence(own) == name));
        let informally = |name: &str| {
            self.matching(|program| program.other_names.iter().any(|own| fold(own) == name))
        };
        let by_synonym = |synonym: &str| match synonym.strip_prefix('@') {
            Some(kind) => self.matching(|program| program.categories.iter().any(|own| own == kind)),
            None => called(&fold(synonym)).or_else(|| shortened(&fold(synonym))),
        };
        let found = called(&name)
            .or_else(|| shortened(&name))
            .or_else(|| synonyms.iter().find_map(|synonym| by_synonym(synonym)))
            .or_else(|| informally(&name));
        match found.filter(|_| !name.is_empty()) {
            // One program is often installed twice, say from the system and as a Flatpak.
            Some(found) if found.iter().all(|p| p.name == found[0].name) => Lookup::One(found[0]),
            Some(mut found) => {
                // An entry that also claims other kinds is less likely to be the plain one.
                found.sort_by_key(|program| program.categories.iter().any(|it| is_specialist(it)));
                Lookup::Several(found)
            }
            None => Lookup::Unknown,
        }
    }

    /// The programs whose names resemble `name`, closest first.
    pub(crate) fn near(&self, name: &str) -> Vec<&Program> {
        let wanted = fold(name);
        // Letter by letter, one wrong stroke in Hangul would count as a whole wrong syllable.
        let letters = |name: &str| name.nfd().collect::<String>();
        let likeness = |own: &str| match fold(own) {
            own if own.contains(&wanted) || own.len() > 3 && wanted.contains(&own) => 0.9,
            own => strsim::normalized_damerau_levenshtein(&letters(&own), &letters(&wanted)),
        };
        let best = |program: &Program| {
            let aliases = names(program).flat_map(|own| synonyms(&fold(own)));
            let all = names(program).chain(program.other_names.iter().map(String::as_str));
            all.map(likeness).chain(aliases.map(likeness)).fold(0.0, f64::max)
        };
        let mut near: Vec<_> = self.programs.iter().map(|p| (best(p), p)).collect();
        near.retain(|(likeness, _)| *likeness >= 0.6);
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.into_iter().map(|(_, program)| program).collect()
    }

    /// Every name that a program here may be called by.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let aliases = PROGRAMS.rows().flat_map(|row| row.words());
        self.programs.iter().flat_map(names).chain(aliases.map(|alias| alias as &str))
    }

    /// Says that nothing is called `name`, and what comes close.
    pub(crate) fn not_found(&self, name: &str) -> Problem {
        not_found(name, &self.near(name))
    }

    fn matching(&self, test: impl Fn(&Program) -> bool) -> Option<Vec<&Program>> {
        let found: Vec<_> = self.programs.iter().filter(|program| test(program)).collect();
        (!found.is_empty()).then_some(found)
    }
}

pub(crate) fn not_found(name: &str, near: &[&Program]) -> Problem {
    match near {
        [] => problem!(NotFound: "program_not_found", name = name),
        near => problem!(NotFound: "program_not_sure", name = name, near = listing(near)),
    }
}

/// A few programs, each under all of its names.
pub(crate) fn listing(programs: &[&Program]) -> String {
    let label = |program: &&Program| {
        let translated = program.translated_names.values().map(|name| format!(" ({name})"));
        program.name.clone() + &translated.collect::<String>()
    };
    programs.iter().take(NEAR_NAMES).map(label).collect::<Vec<_>>().join(", ")
}

fn names(program: &Program) -> impl Iterator<Item = &str> {
    [&program.name].into_iter().chain(program.translated_names.values()).map(String::as_str)
}

/// A name without its maker, version or remark: "Adobe Photoshop 2026 (Beta)" is "photoshop".
fn essence(name: &str) -> String {
    let words = name.split('(').next().unwrap_or(name).split_whitespace().map(fold);
    let is_version = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    words.filter(|word| !TRIMMINGS.has(word) && !is_version(word)).collect()
}

/// The names in `programs.txt` that stand for this folded one, in the order in which they are tried.
fn synonyms(name: &str) -> Vec<&'static str> {
    static NAMES: LazyLock<Vec<(&str, &str, String)>> = LazyLock::new(|| {
        let names = PROGRAMS.rows().flat_map(|row| {
            let group = row.key.split(" / ").next().unwrap_or(row.key);
            row.words().map(move |alias| (group, alias, fold(alias)))
        });
        names.collect()
    });
    let wanted = NAMES.iter().find(|(.., folded)| folded == name).map(|(group, ..)| group);
    NAMES.iter().filter(|(group, ..)| Some(group) == wanted).map(|(_, alias, _)| *alias).collect()
}

fn is_specialist(category: &str) -> bool {
    matches!(category, "Development" | "IDE" | "ConsoleOnly")
}

pub(crate) fn name_in(lang: Lang, program: &Program) -> &str {
    program.translated_names.get(&lang).unwrap_or(&program.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn catalog() -> Catalog {
        let program = |name: &str, korean: Option<&str>, categories: &[&str]| Program {
            name: name.into(),
            translated_names: korean.map(|it| (Lang::Ko, it.into())).into_iter().collect(),
            categories: categories.iter().map(|&category| category.into()).collect(),
            ..Program::default()
        };
        Catalog::new(vec![
            program("KakaoTalk", None, &[]),
            program("Google Chrome", None, &["WebBrowser"]),
            program("Firefox ESR", None, &["WebBrowser"]),
            program("Adobe Photoshop 2026", None, &[]),
            program("Emacs", None, &["TextEditor", "Development"]),
            program("Mousepad", Some("마우스패드"), &["TextEditor"]),
            program("Notepad++", None, &[]),
        ])
    }

    fn found(name: &str) -> Vec<String> {
        match catalog().lookup(name) {
            Lookup::One(program) => vec![program.name.clone()],
            Lookup::Several(programs) => programs.iter().map(|p| p.name.clone()).collect(),
            Lookup::Unknown => vec![],
        }
    }

    #[test]
    fn finds_a_program_by_any_name_that_is_its_own() {
        assert_eq!(found("카톡"), ["KakaoTalk"]);
        assert_eq!(found("kakao talk"), ["KakaoTalk"]);
        assert_eq!(found("chrome"), ["Google Chrome"]);
        assert_eq!(found("파이어폭스"), ["Firefox ESR"]);
        assert_eq!(found("포토샵"), ["Adobe Photoshop 2026"]);
        assert_eq!(found(&"마우스 패드".nfd().collect::<String>()), ["Mousepad"]);
        assert_eq!(found("notepad++"), ["Notepad++"]);
    }

    #[test]
    fn a_kind_of_program_lists_the_plain_one_first() {
        assert_eq!(found("메모장"), ["Mousepad", "Emacs"]);
    }

    #[test]
    fn a_weak_match_is_only_offered() {
        for name in ["chrom", "mouse", "카카오턱", "google", "", "!!", "mousepad; rm -rf ~"] {
            assert_eq!(found(name), [""; 0], "{name}");
        }
        assert_eq!(catalog().near("카카오턱")[0].name, "KakaoTalk");
        assert_eq!(catalog().near("chrom")[0].name, "Google Chrome");
    }
}
