//! Sentences that are no commands: a greeting, thanks, or the answer to an offer.

use jipsa_gate::Exposure;
use jipsa_language::{Number, Ordinal, Slots, Text};
use jipsa_locales::keyboard;
use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Choice, Seen, View};

use super::Turn;
use crate::rules::plan;
use crate::stop::Stop;

/// What `talk.ftl` says to a nod or a refusal.
pub(super) const OKAY: &str = "okay";

impl Turn<'_> {
    /// Whether the sentence was talk, and the turn is over. `last` is the turn before this one.
    pub(super) async fn run_talk(&mut self, last: Option<&Seen<'_>>) -> Result<bool, Stop> {
        let choice = match last.map_or(&[][..], offered) {
            [] => None,
            choices => accepted(&self.rules.read(&self.record.sentence)?, choices),
        };
        let Some((Choice { label, calls }, offering)) = choice.zip(last) else {
            return Ok(self.chat(last)?);
        };
        if calls.is_empty() {
            self.record.sentence.clone_from(label);
            return Ok(false);
        }
        // Such a label may quote what someone else wrote, which must not pass for the user's words.
        offering.sentence.clone_into(&mut self.record.sentence);
        self.run_fixed(plan(calls.iter().cloned()), Exposure::Clean).await?;
        Ok(true)
    }

    fn chat(&mut self, last: Option<&Seen<'_>>) -> Result<bool, Problem> {
        let (rules, typed) = (self.rules, self.record.sentence.clone());
        let is_asked =
            last.is_some_and(|turn| turn.question.is_some() || !offered(turn).is_empty());
        if is_asked && rules.read(&typed)?.is("talk-refusal") {
            self.say(OKAY);
            return Ok(true);
        }
        // Only Korean on the Latin layout is looked for, so that no sentence reads both grammars.
        let retyped = keyboard::retyped(&typed).filter(|_| typed.is_ascii());
        for sentence in [typed].into_iter().chain(retyped) {
            // "Hi, what can you do?" is answered by its end.
            let ways = rules.read(&sentence)?.parses("talk");
            if let Some(say) = ways.first().and_then(|slots| slots.all("say").last()) {
                self.say(say);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn say(&mut self, say: &str) {
        self.record.say(message!("talk", say = say).render(self.context.input.lang));
        self.record.is_talk = true;
    }
}

/// The choice that a sentence accepts: by its label, by its number, or by a yes.
fn accepted<'a>(sentence: &Text<'_>, choices: &'a [Choice]) -> Option<&'a Choice> {
    let place = |slots: &Slots<'_>| match slots.span() {
        Some(Ordinal(place)) => Some(place),
        None => slots.span::<Number>()?.whole(),
    };
    choices.iter().find(|choice| choice.label == sentence.as_str()).or_else(|| {
        choices.get(sentence.parses("talk-choice").iter().find_map(place)?.checked_sub(1)?)
    })
}

fn offered<'a>(turn: &Seen<'a>) -> &'a [Choice] {
    let choices = turn.reply.iter().find_map(|part| match &part.view {
        View::Offer { choices } => Some(choices.as_slice()),
        _ => None,
    });
    choices.unwrap_or_default()
}
