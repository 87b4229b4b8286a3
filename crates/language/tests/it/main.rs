#![allow(clippy::unwrap_used, clippy::print_stdout)]

mod faults;
mod public_times;
mod readings;
mod spans;
mod times;

use jipsa_language::{Grammar, Section};
use jipsa_locales::{File, Lang};

fn section(name: [&'static str; 2], texts: [&'static str; 2], intents: &[&'static str]) -> Section {
    let file = |at: usize| File { lang: Lang::ALL[at], path: name[at], text: texts[at] };
    Section { files: vec![file(0), file(1)], intents: intents.to_vec() }
}

fn grammar(texts: [&'static str; 2], intents: &[&'static str]) -> Grammar {
    Grammar::new([section(["locales/en/files.rules", "locales/ko/files.rules"], texts, intents)])
}
