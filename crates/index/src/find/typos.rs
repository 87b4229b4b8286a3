//! Looks for a mistyped word inside a name.
//!
//! Hangul is compared letter by letter, since a slip of the finger changes one letter of a
//! syllable and not all of it.

use unicode_normalization::char::decompose_canonical;

/// One bit of a machine word for each letter. A longer word is known by its beginning.
const LONGEST: usize = u64::BITS as usize;

/// One word to look for.
pub(super) struct Speller {
    length: usize,
    /// For each of its distinct letters, a bit for each place where it stands.
    places: Vec<(char, u64)>,
    letter_set: u64,
    allowed: usize,
}

impl Speller {
    pub(super) fn new(word: &str) -> Self {
        let (mut places, mut length, mut letter_set) = (Vec::<(char, u64)>::new(), 0, 0);
        for_each_letter(word, |letter| {
            if length < LONGEST {
                match places.iter_mut().find(|(known, _)| *known == letter) {
                    Some((_, bits)) => *bits |= 1 << length,
                    None => places.push((letter, 1 << length)),
                }
                letter_set |= bit(letter);
                length += 1;
            }
        });
        let allowed = match length {
            // Another number is another file.
            _ if word.contains(|c: char| c.is_numeric()) => 0,
            ..4 => 0,
            4..9 => 1,
            9.. => 2,
        };
        Self { length, places, letter_set, allowed }
    }

    /// Whether the word is one in which a typo is forgiven at all.
    pub(super) fn forgives(&self) -> bool {
        self.allowed > 0
    }

    /// A quick test that every name with few enough typos passes, given its [`letter_set`].
    pub(super) fn might_fit(&self, letters: u64) -> bool {
        (self.letter_set & !letters).count_ones() as usize <= self.allowed
    }

    /// The fewest letters to add, drop, change or swap for `name` to contain the word, if that is
    /// forgivable. This is Myers' bit-parallel search with Hyyrö's extension for swaps.
    pub(super) fn typos(&self, name: &str) -> Option<usize> {
        let last = 1 << self.length.checked_sub(1)?;
        // Where the distance rises and falls down the current column, and stays on a diagonal.
        let (mut rises, mut falls, mut level) = (u64::MAX, 0, 0);
        let (mut distance, mut least, mut equal_before) = (self.length, self.length, 0);
        for_each_letter(name, |letter| {
            let equal = self.places.iter().find(|it| it.0 == letter).map_or(0, |it| it.1);
            let swapped = ((!level & equal) << 1) & equal_before;
            level = ((equal & rises).wrapping_add(rises) ^ rises) | equal | falls | swapped;
            let (grows, shrinks) = (falls | !(level | rises), level & rises);
            distance = distance + usize::from(grows & last != 0) - usize::from(shrinks & last != 0);
            rises = (shrinks << 1) | !(level | (grows << 1));
            falls = level & (grows << 1);
            (least, equal_before) = (least.min(distance), equal);
        });
        (least <= self.allowed).then_some(least)
    }
}

/// Which letters a text has, with several letters to a bit.
pub(super) fn letter_set(text: &str) -> u64 {
    let mut set = 0;
    for_each_letter(text, |letter| set |= bit(letter));
    set
}

fn bit(letter: char) -> u64 {
    1 << (u32::from(letter) % u64::BITS)
}

fn for_each_letter(text: &str, mut visit: impl FnMut(char)) {
    text.chars().for_each(|c| decompose_canonical(c, &mut visit));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn typos_are_the_least_distance_to_any_part(word in "[a-c]{4,10}", name in "[a-d]{0,14}") {
            let parts = (0..=name.len()).flat_map(|end| (0..=end).map(move |start| start..end));
            let least = parts.map(|part| strsim::osa_distance(&word, &name[part])).min();
            let speller = Speller::new(&word);
            let expected = least.filter(|&least| least <= speller.allowed);
            prop_assert_eq!(speller.typos(&name), expected);
            prop_assert!(expected.is_none() || speller.might_fit(letter_set(&name)));
        }
    }
}
