//! What a sentence was meant to be, when the rules can't read it as it was typed.
//!
//! Each guess is a whole sentence, which the rules then read like any other.

use jiff::ZonedDateTime;
use jipsa_language::{Command, Text};
use jipsa_locales::keyboard;
use jipsa_messages::Problem;
use jipsa_toolbox::{Miss, Seen, Toolbox};

use crate::plan::Then;
use crate::rules::{Rules, Understood};

/// A longer sentence is no everyday command, whatever is mended in it.
const LONGEST_SENTENCE: usize = 80;
/// Each guess may look up programs and files.
const MOST_GUESSES: usize = 16;
const MOST_CHOICES: usize = 3;

impl Rules {
    /// What the rules make of a sentence. If that is nothing, they try it without its greeting, and
    /// on the other keyboard layout. Neither changes what it says, so the result may be acted on.
    pub(crate) fn understand_as_meant(
        &self,
        sentence: &mut String,
        seen: &[Seen<'_>],
        now: &ZonedDateTime,
    ) -> Result<Understood, Problem> {
        let as_typed = self.understand_with_time(sentence, seen, now)?;
        if is_taken(&as_typed) {
            return Ok(as_typed);
        }
        let command = self.read(sentence)?.strip_prefix("talk-opening");
        let command = command.map(|it| it.trim_start_matches([' ', ',', '.', '!', '~']).to_owned());
        for meant in command.into_iter().chain(keyboard::retyped(sentence)) {
            let understood = self.understand_with_time(&meant, seen, now)?;
            if is_taken(&understood) {
                *sentence = meant;
                return Ok(understood);
            }
        }
        Ok(as_typed)
    }

    /// Sentences that the rules take, and that differ from this one by a slip or a spare word. They
    /// are only to be offered.
    pub(crate) fn near_sentences(
        &self,
        sentence: &str,
        seen: &[Seen<'_>],
        now: &ZonedDateTime,
    ) -> Result<Vec<String>, Problem> {
        if sentence.chars().nth(LONGEST_SENTENCE).is_some() {
            return Ok(Vec::new());
        }
        let vocabulary = self.grammar.vocabulary(self.toolboxes.iter().flat_map(Toolbox::names));
        let mut guesses = vocabulary.mend(sentence);
        guesses.truncate(MOST_GUESSES);
        let near = self.taken(sentence, guesses, seen, now)?;
        if near.is_empty() {
            self.taken(sentence, shortened(&self.read(sentence)?), seen, now)
        } else {
            Ok(near)
        }
    }

    /// The first guess that needs no model, and any that change the same words to do something else.
    fn taken(
        &self,
        sentence: &str,
        guesses: Vec<String>,
        seen: &[Seen<'_>],
        now: &ZonedDateTime,
    ) -> Result<Vec<String>, Problem> {
        let (mut taken, mut plans) = (Vec::<String>::new(), Vec::new());
        let kept = |guess: &str| {
            let pairs = sentence.split_whitespace().zip(guess.split_whitespace());
            Vec::from_iter(pairs.map(|(typed, guessed)| typed == guessed))
        };
        for guess in guesses {
            if taken.first().is_some_and(|first| kept(first) != kept(&guess)) {
                continue;
            }
            let plan = match self.understand_with_time(&guess, seen, now)? {
                Understood::Plan { plan, .. } if plan.then == Then::Done => Some(plan),
                Understood::Not(Miss::Incomplete(_)) => None,
                _ => continue,
            };
            if !plans.contains(&plan) {
                plans.push(plan);
                taken.push(guess);
            }
            if taken.len() == MOST_CHOICES {
                break;
            }
        }
        Ok(taken)
    }
}

fn is_taken(understood: &Understood) -> bool {
    !matches!(understood, Understood::Not(miss) if !matches!(miss, Miss::Incomplete(_)))
}

/// The sentence without each word that it can spare, the last first. What is left must be most of
/// it, and a command by more than a bare name.
fn shortened(sentence: &Text<'_>) -> Vec<String> {
    let words: Vec<_> = sentence.as_str().split_whitespace().collect();
    if words.len() < 3 {
        return Vec::new();
    }
    let length = |text: &str| text.chars().count();
    let is_spare = |word: &str| {
        length(word) * 2 < length(sentence.as_str()) && !sentence.part(word).contains("talk-vital")
    };
    let is_command = |rest: &String| {
        let readings = sentence.part(rest).readings();
        readings.first().is_some_and(|it| !it.iter().any(Command::is_last_resort))
    };
    let spare = (0..words.len()).rev().filter(|&at| is_spare(words[at]));
    spare.map(|at| [&words[..at], &words[at + 1..]].concat().join(" ")).filter(is_command).collect()
}
