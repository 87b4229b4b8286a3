//! What Korean needs beyond its word lists: its script, and particles, which change with the last
//! sound of the word before them.

use crate::{WordFile, Words, words};

/// The one list of particles, of which each reader names the kinds that it takes.
pub static PARTICLES: WordFile = words!("particles.txt");
static NOUNS: Words = PARTICLES.list("nouns");

const FINALS: u32 = 28;
const VOWELS: u32 = 21;
const RIEUL: u32 = 8;
/// Extensions that end in a vowel when spoken.
const OPEN_EXTENSIONS: &str = "csv docx hwp hwpx jpg md pdf png ppt pptx txt xls xlsx";

/// Whether `c` is a whole syllable.
#[inline]
pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// Whether `c` is a consonant or a vowel by itself, as in ㅋㅋ or in decomposed text.
pub fn is_jamo(c: char) -> bool {
    matches!(c, '\u{1100}'..='\u{11FF}' | 'ㄱ'..='ㆎ')
}

/// The number that Unicode gives the consonant that a syllable starts with.
pub fn initial_consonant(syllable: char) -> Option<u32> {
    is_hangul(syllable).then(|| (syllable as u32 - '가' as u32) / (VOWELS * FINALS))
}

/// The number that Unicode gives the consonant below a syllable, or 0 if it has none.
pub fn final_consonant(syllable: char) -> Option<u32> {
    is_hangul(syllable).then(|| (syllable as u32 - '가' as u32) % FINALS)
}

/// Picks from `forms`, written as after-consonant/after-vowel: `을/를`, `이/가`, `으로/로`.
pub fn particle_after(word: &str, forms: &str) -> String {
    let Some((closed, open)) = forms.split_once('/') else { return forms.to_owned() };
    match last_sound(word) {
        Some(0) => open.to_owned(),
        Some(RIEUL) if open == "로" => open.to_owned(),
        Some(_) => closed.to_owned(),
        // How a foreign word ends when spoken can't be told from its spelling.
        None if open == "로" => "(으)로".to_owned(),
        None => format!("{closed}({open})"),
    }
}

/// `words` without a closing 을 or 를, where that is the particle and not the end of 마을.
pub fn without_object_particle(words: &str) -> &str {
    let stem = words.strip_suffix(['을', '를']).filter(|stem| !stem.is_empty());
    let fits = |stem: &&str| particle_after(stem, "을/를").contains(&words[stem.len()..]);
    stem.filter(fits).map_or(words, str::trim_end)
}

/// Whether a 이, 가, 과 or 와 that follows these words is a particle, and not their last syllable, as
/// in 사과, 성과 and 고양이.
pub fn is_particle_after(words: &str, particle: &str) -> bool {
    let word = format!("{}{particle}", words.rsplit(' ').next().unwrap_or(words));
    let pair = if "이가".contains(particle) { "이/가" } else { "과/와" };
    word.chars().count() > 2
        && particle_after(words, pair).contains(particle)
        && !NOUNS.has_end_of(&word)
}

/// The [`final_consonant`] of a word as it is spoken.
fn last_sound(word: &str) -> Option<u32> {
    let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
    if OPEN_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension)) {
        return Some(0);
    }
    let last = word.chars().rfind(|c| c.is_alphanumeric())?;
    let spoken = match last.to_digit(10) {
        Some(digit) => "영일이삼사오육칠팔구".chars().nth(digit as usize)?,
        None => last,
    };
    final_consonant(spoken)
}

#[cfg(test)]
mod tests {
    use super::particle_after;

    #[test]
    fn follows_the_last_sound() {
        assert_eq!(particle_after("메모장", "을/를"), "을");
        assert_eq!(particle_after("계산기", "을/를"), "를");
        assert_eq!(particle_after("파일", "으로/로"), "로");
        assert_eq!(particle_after("30", "으로/로"), "으로");
        assert_eq!(particle_after("이력서.PDF", "을/를"), "를");
        assert_eq!(particle_after("Chrome", "이/가"), "이(가)");
    }
}
