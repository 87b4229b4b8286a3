//! Finds a note, a memory or a reminder by some of its words.

use jipsa_locales::korean::is_hangul;
use jipsa_locales::{WordFile, Words, words};

static AGENDA: WordFile = words!("agenda.txt");
static FILLERS: Words = AGENDA.list("fillers");
static ENDINGS: Words = AGENDA.list("endings");

/// Words that must all be in a text, each in any of its forms.
#[derive(Default)]
pub(crate) struct Query(Vec<Vec<String>>);

impl Query {
    pub(crate) fn new(text: &str) -> Self {
        Self(words(text).filter(|word| !FILLERS.has(word)).map(forms).collect()).with("same ")
    }

    /// One that takes "wifi code" for "wifi password" too. That suits a question, and no action.
    pub(crate) fn broad(text: &str) -> Self {
        Self::new(text).with("near ")
    }

    /// Adds each word's fellows, from the lists whose keys start so.
    fn with(mut self, prefix: &str) -> Self {
        for row in AGENDA.rows().filter(|row| row.key.starts_with(prefix)) {
            for forms in &mut self.0 {
                if row.words().any(|word| forms.iter().any(|form| form == word)) {
                    forms.splice(..0, row.words().map(String::from));
                }
            }
        }
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An empty query matches every text.
    pub(crate) fn matches(&self, text: &str) -> bool {
        if self.is_empty() {
            return true;
        }
        let (own, joined): (Vec<_>, _) = (words(text).flat_map(forms).collect(), squeezed(text));
        // Korean is spaced at will, but one syllable is part of too many words.
        let is_within = |form: &String| {
            form.contains(is_hangul) && form.chars().count() > 1 && joined.contains(form.as_str())
        };
        self.0.iter().all(|forms| forms.iter().any(|form| own.contains(form) || is_within(form)))
    }

    /// Whether a text that matches has no other words: "milk" is not "oat milk".
    pub(crate) fn is_all_of(&self, text: &str) -> bool {
        let is_own = |forms: &Vec<String>| self.0.iter().flatten().any(|own| forms.contains(own));
        let joined: String = self.0.iter().filter_map(|forms| forms.last().cloned()).collect();
        Self::new(text).0.iter().all(is_own) || joined == squeezed(text)
    }

    pub(crate) fn is_half_of(&self, text: &str) -> bool {
        2 * self.len() >= Self::new(text).len()
    }

    /// The things that match. If it is all of some, only those.
    pub(crate) fn best<T>(&self, mut things: Vec<T>, text: impl Fn(&T) -> &str) -> Vec<T> {
        things.retain(|thing| self.matches(text(thing)));
        let is_exact = |thing: &T| self.is_all_of(text(thing));
        if !self.is_empty() && things.iter().any(is_exact) {
            things.retain(is_exact);
        }
        things
    }
}

/// A text without its case, spaces and marks.
pub(crate) fn squeezed(text: &str) -> String {
    words(text).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.map(|word| word.replace('-', "").to_lowercase()).filter(|word| !word.is_empty())
}

fn forms(word: String) -> Vec<String> {
    // Three bytes are three Latin letters, or one syllable.
    let stems = ENDINGS.iter().filter_map(|end| word.strip_suffix(end)).filter(|it| it.len() >= 3);
    stems.chain([word.as_str()]).map(String::from).collect()
}
