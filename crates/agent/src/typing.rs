//! What a sentence was meant to be, when the rules can't read it as it was typed.
//!
//! Each guess is a whole sentence, which the rules then read like any other.

use jiff::ZonedDateTime;
use jipsa_language::{Command, Text, Vocabulary};
use jipsa_locales::keyboard;
use jipsa_messages::Problem;
use jipsa_toolbox::{Miss, Seen, Toolbox};

use crate::plan::Then;
use crate::rules::{Rules, Understood};

/// A longer sentence is no everyday command, whatever is mended in it.
const LONGEST_SENTENCE: usize = 80;
/// Each guess may look up programs and files.
const MOST_GUESSES: usize = 24;
const MOST_CHOICES: usize = 3;
/// No pattern has this word, so only a slot for any words takes it.
const NONSENSE: &str = "xqzx";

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
        let unasked =
            Vec::from_iter(seen.iter().map(|turn| Seen { question: None, ..turn.clone() }));
        for meant in command.into_iter().chain(keyboard::retyped(sentence)) {
            // Any Korean retypes as some letters, which a question would take for its answer.
            let seen = if meant.is_ascii() && !sentence.is_ascii() { &unasked } else { seen };
            let understood = self.understand_with_time(&meant, seen, now)?;
            if is_taken(&understood) {
                *sentence = meant;
                return Ok(understood);
            }
        }
        Ok(as_typed)
    }

    /// Sentences that the rules take, and that differ from this one by a slip, a remark or a spare
    /// word. They are only to be offered.
    pub(crate) fn near_sentences(
        &self,
        sentence: &str,
        miss: &Miss,
        seen: &[Seen<'_>],
        now: &ZonedDateTime,
    ) -> Result<Vec<String>, Problem> {
        if sentence.chars().nth(LONGEST_SENTENCE).is_some() {
            return Ok(Vec::new());
        }
        let names: Vec<_> = self.toolboxes.iter().flat_map(Toolbox::names).collect();
        let text = self.read(sentence)?;
        let vocabulary = self.grammar.vocabulary(names.clone());
        // A rule has read all of it, and a name stands for nothing. Any other word would be another
        // request: "the rice timer" is not "the timer".
        let lacks_name = matches!(miss, Miss::Absent(_));
        let is_plausible = |word: &str| {
            let (part, word) = (text.part(word), word.to_lowercase());
            let is_name = || names.iter().any(|name| word.starts_with(&name.to_lowercase()));
            !part.is("lead") && !part.is("tail") && (!lacks_name || is_name())
        };
        let mut mended = vocabulary.mend(sentence);
        mended.retain(|guess| {
            let is_typed = |word: &str| sentence.split_whitespace().any(|typed| typed == word);
            guess.split_whitespace().all(|word| is_typed(word) || is_plausible(word))
        });
        mended.truncate(MOST_GUESSES);
        let mut shorter = after_remark(&text, &names);
        if !lacks_name && !text.contains("talk-removal") {
            shorter.extend(shortened(&text, &vocabulary));
        }
        let is_command = |rest: &String| {
            let readings = text.part(rest).readings();
            readings.first().is_some_and(|it| !it.iter().any(Command::is_last_resort))
        };
        let near = self.taken(sentence, mended, seen, now)?;
        if near.is_empty() {
            self.taken(sentence, shorter.into_iter().filter(is_command), seen, now)
        } else {
            Ok(near)
        }
    }

    /// The first guess that needs no model, and any that change the same words to do something else.
    fn taken(
        &self,
        sentence: &str,
        guesses: impl IntoIterator<Item = String>,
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
            // If any word would do in its place, the rules refused that very word on purpose.
            let with_nonsense = self.understand_with_time(&blanked(sentence, &guess), seen, now)?;
            if !plans.contains(&plan) && !matches!(with_nonsense, Understood::Plan { .. }) {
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

/// The sentence with nonsense for each word that a guess has changed or dropped.
fn blanked(sentence: &str, guess: &str) -> String {
    let mut kept = guess.split_whitespace().collect::<Vec<_>>();
    let words = sentence.split_whitespace().map(|word| {
        kept.iter().position(|own| *own == word).map_or(NONSENSE, |at| kept.remove(at))
    });
    Vec::from_iter(words).join(" ")
}

/// What follows a remark, with any name that the remark gave: "kill chrome" for "chrome's frozen,
/// kill it".
fn after_remark(sentence: &Text<'_>, names: &[String]) -> Vec<String> {
    let mut commands = Vec::new();
    for (at, _) in sentence.as_str().match_indices(' ') {
        let (remark, command) = (&sentence.as_str()[..at], sentence.as_str()[at..].trim_start());
        let is_whole =
            remark.ends_with([',', '.', '!', '?']) || sentence.part(remark).ends_with("talk-stop");
        if !is_whole || sentence.part(remark).contains("talk-condition") {
            continue;
        }
        let remark = remark.to_lowercase();
        let is_said = |name: &&String| {
            name.len() > 3 && format!(" {remark}").contains(&format!(" {}", name.to_lowercase()))
        };
        if let Some(name) = names.iter().filter(is_said).max_by_key(|name| name.len()) {
            commands.push(match sentence.part(command).find_all("talk-it").first() {
                Some((it, _)) => [&command[..it.start], name.as_str(), &command[it.end..]].concat(),
                None => format!("{name} {command}"),
            });
        }
        commands.push(command.to_owned());
    }
    commands
}

/// The sentence without each word that means nothing to any rule, the last first.
fn shortened(sentence: &Text<'_>, vocabulary: &Vocabulary) -> Vec<String> {
    let words: Vec<_> = sentence.as_str().split_whitespace().collect();
    let length = |text: &str| text.chars().count();
    let is_spare = |word: &str| {
        words.len() > 2
            && length(word) * 2 < length(sentence.as_str())
            && !vocabulary.has(word)
            && !word.contains(char::is_numeric)
            && !sentence.part(word).contains("talk-vital")
    };
    let spare = (0..words.len()).rev().filter(|&at| is_spare(words[at]));
    spare.map(|at| [&words[..at], &words[at + 1..]].concat().join(" ")).collect()
}
