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
    places: Places,
    sketch: Sketch,
    allowed: usize,
}

impl Speller {
    pub(super) fn new(word: &str) -> Self {
        let mut letters = Vec::new();
        for_each_letter(word, |letter| letters.push(letter));
        letters.truncate(LONGEST);
        let (places, length) = (Places::new(&letters), letters.len());
        let allowed = match length {
            // Another number is another file.
            _ if word.contains(|c: char| c.is_numeric()) => 0,
            ..4 => 0,
            4..9 => 1,
            9.. => 2,
        };
        Self { length, places, sketch: Sketch::of(&String::from_iter(letters)), allowed }
    }

    /// Whether the word is one in which a typo is forgiven at all.
    pub(super) fn forgives(&self) -> bool {
        self.allowed > 0
    }

    /// A quick test that every name with few enough typos passes: each loses one letter at most,
    /// and parts two pairs of neighbours.
    pub(super) fn might_fit(&self, name: &Sketch) -> bool {
        let lost = |wanted: u64, found: u64| (wanted & !found).count_ones() as usize;
        let parted = |half: usize| lost(self.sketch.neighbours[half], name.neighbours[half]);
        lost(self.sketch.letters, name.letters) <= self.allowed
            && parted(0) + parted(1) <= 2 * self.allowed
    }

    /// The fewest letters to add, drop, change or swap for `name` to contain the word, if that is
    /// forgivable. This is Myers' bit-parallel search with Hyyrö's extension for swaps.
    pub(super) fn typos(&self, name: &str) -> Option<usize> {
        let last = 1 << self.length.checked_sub(1)?;
        // Where the distance rises and falls down the current column, and stays on a diagonal.
        let (mut rises, mut falls, mut level) = (u64::MAX, 0, 0);
        let (mut distance, mut least, mut equal_before) = (self.length, self.length, 0);
        for_each_letter(name, |letter| {
            let equal = self.places.of(letter);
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

/// Where each letter stands in a word, as a bit for each place.
///
/// A table for each byte of a code point gives the places that agree in that byte, so a letter of
/// any script is looked up without a branch.
struct Places(Box<[[u64; 256]; 3]>);

impl Places {
    fn new(letters: &[char]) -> Self {
        let mut tables = Box::new([[0; 256]; 3]);
        for (place, &letter) in letters.iter().enumerate() {
            for (table, byte) in tables.iter_mut().zip(u32::from(letter).to_le_bytes()) {
                table[usize::from(byte)] |= 1 << place;
            }
        }
        Self(tables)
    }

    fn of(&self, letter: char) -> u64 {
        let tables = self.0.iter().zip(u32::from(letter).to_le_bytes());
        tables.fold(u64::MAX, |places, (table, byte)| places & table[usize::from(byte)])
    }
}

/// Which letters a text has, and which stand side by side in either order. Several share a bit.
#[derive(Default)]
pub(super) struct Sketch {
    letters: u64,
    neighbours: [u64; 2],
}

impl Sketch {
    pub(super) fn of(text: &str) -> Self {
        let (mut sketch, mut previous) = (Self::default(), None);
        for_each_letter(text, |letter| {
            let letter = u32::from(letter);
            sketch.letters |= 1 << (letter % u64::BITS);
            if let Some(previous) = previous.replace(letter) {
                let pair = letter.min(previous) << 16 ^ letter.max(previous);
                let bit = pair.wrapping_mul(0x9E37_79B9) >> (u32::BITS - 7);
                sketch.neighbours[(bit / u64::BITS) as usize] |= 1 << (bit % u64::BITS);
            }
        });
        sketch
    }
}

fn for_each_letter(text: &str, mut visit: impl FnMut(char)) {
    text.chars().for_each(|c| decompose_canonical(c, &mut visit));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn letters_that_share_a_byte_are_told_apart() {
        let places = Places::new(&['a', '\u{1161}', '\u{1100}', 'a']);
        assert_eq!(
            ['a', '\u{1161}', '\u{1100}', '\0'].map(|it| places.of(it)),
            [0b1001, 0b10, 0b100, 0]
        );
    }

    proptest! {
        #[test]
        fn typos_are_the_least_distance_to_any_part(word in "[a-c]{4,10}", name in "[a-d]{0,14}") {
            let parts = (0..=name.len()).flat_map(|end| (0..=end).map(move |start| start..end));
            let least = parts.map(|part| strsim::osa_distance(&word, &name[part])).min();
            let speller = Speller::new(&word);
            let expected = least.filter(|&least| least <= speller.allowed);
            prop_assert_eq!(speller.typos(&name), expected);
            prop_assert!(expected.is_none() || speller.might_fit(&Sketch::of(&name)));
        }

        #[test]
        fn no_forgivable_name_is_sifted_out(
            word in "[a-z]{4,12}",
            slips in prop::collection::vec((0..4, 0..12_usize, b'a'..=b'z'), 1..=2),
        ) {
            let mut name = word.clone().into_bytes();
            for (kind, place, letter) in slips {
                let place = place % (name.len() - 1);
                match kind {
                    0 => name.swap(place, place + 1),
                    1 => name.insert(place, letter),
                    2 => name[place] = letter,
                    _ => drop(name.remove(place)),
                }
            }
            let (speller, name) = (Speller::new(&word), String::from_utf8(name).unwrap());
            prop_assert!(speller.typos(&name).is_none() || speller.might_fit(&Sketch::of(&name)));
        }
    }
}
