//! Korean particles change with the last sound of the word before them.

const RIEUL: u32 = 8;
/// Extensions that end in a vowel when spoken.
const OPEN_EXTENSIONS: &str = "csv docx hwp hwpx jpg md pdf png ppt pptx txt xls xlsx";

/// Picks from `forms`, written as after-consonant/after-vowel: `을/를`, `이/가`, `으로/로`.
pub fn particle_after(word: &str, forms: &str) -> String {
    let Some((closed, open)) = forms.split_once('/') else { return forms.to_owned() };
    match final_consonant(word) {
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
    const NOUNS: &str = "고양이 어린이 원숭이 호랑이 거북이 달팽이 곰팡이 지팡이 걸이 놀이 볶이 벌이 들이 잡이 \
        풀이 학과 결과 휴가 평가 허가";
    let word = format!("{}{particle}", words.rsplit(' ').next().unwrap_or(words));
    let pair = if "이가".contains(particle) { "이/가" } else { "과/와" };
    word.chars().count() > 2
        && particle_after(words, pair).contains(particle)
        && !NOUNS.split_whitespace().any(|noun| word.ends_with(noun))
}

/// The index of the last syllable's final consonant, 0 for none.
fn final_consonant(word: &str) -> Option<u32> {
    let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
    if OPEN_EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension)) {
        return Some(0);
    }
    let last = word.chars().rfind(|c| c.is_alphanumeric())?;
    let spoken = match last.to_digit(10) {
        Some(digit) => "영일이삼사오육칠팔구".chars().nth(digit as usize)?,
        None => last,
    };
    ('가'..='힣').contains(&spoken).then(|| (spoken as u32 - '가' as u32) % 28)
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
