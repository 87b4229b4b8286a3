//! Holds a parser to a property, whatever text it is given.

#[cfg(feature = "libfuzzer")]
mod guided;

use std::panic;

use fastrand::Rng;

pub struct Target<'a> {
    /// Texts that make sense, for the others to be made from.
    pub samples: &'a [&'a str],
    /// Pieces of its syntax.
    pub words: &'a [&'a str],
    /// Panics if it doesn't hold.
    pub property: fn(&str),
}

impl Target<'_> {
    /// Tries the samples, and so many changed ones, the same on every run. Under `cargo xtask soak
    /// fuzz`, libFuzzer then goes on from there.
    pub fn check(&self, cases: usize) {
        let mut random = Rng::with_seed(0);
        let samples = self.samples.iter().map(ToString::to_string);
        for text in samples.chain((0..cases).map(|_| self.changed(&mut random))) {
            let outcome = panic::catch_unwind(|| (self.property)(&text));
            assert!(outcome.is_ok(), "it fails for {text:?}");
        }
        #[cfg(feature = "libfuzzer")]
        guided::run(self);
    }

    /// A sample, with a few short stretches replaced.
    fn changed(&self, random: &mut Rng) -> String {
        let mut text = random.choice(self.samples).unwrap().to_string();
        for _ in 0..random.usize(1..=3) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4).pow(2));
            let new = match random.u8(..8) {
                0 => String::new(),
                1 => random.char(..).into(),
                2 => random.choice(self.words).unwrap().repeat(random.usize(..40)),
                _ => random.choice(self.words).unwrap().to_string(),
            };
            text.replace_range(start..end, &new);
        }
        text
    }
}
