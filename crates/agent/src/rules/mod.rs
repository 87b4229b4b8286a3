//! Everyday commands, understood without a model.
//!
//! A rule acts only when the whole sentence is accounted for and every name in it stands for
//! something that exists. A wrong action is far worse than a model call.

mod desktop;
mod files;
mod grammar;
mod matcher;
pub(crate) mod numbers;
mod sites;
mod video;

use std::sync::LazyLock;

use jiff::civil::Date;
use jipsa_messages::Problem;
use jipsa_toolbox::Seen;
use serde_json::Value;

pub(crate) use self::files::Sought;
use self::grammar::Grammar;
use self::matcher::{Command, Matcher};
use crate::plan::{Plan, Step};
use crate::world::World;

/// No everyday command is longer.
const LONGEST_SENTENCE: usize = 160;

/// A program or a site goes before a file of the same name.
pub(crate) const SOURCES: [&str; 6] = [
    include_str!("en.rules"),
    include_str!("ko.rules"),
    include_str!("files/en.rules"),
    include_str!("files/ko.rules"),
    include_str!("video/en.rules"),
    include_str!("video/ko.rules"),
];

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::parse(&SOURCES));

pub(crate) enum Understood {
    Plan {
        plan: Plan,
        /// Whether it lists files, since which one to open is in doubt.
        is_doubtful: bool,
    },
    /// "Do that again."
    Again,
    /// With the reason, if the sentence was a command about something that isn't there.
    Not(Option<Problem>),
}

/// Why one reading of a sentence makes no plan.
enum Miss {
    Unsure,
    Absent(Problem),
    /// The likeliest reason, whatever other readings lack.
    Telling(Problem),
}

/// A tool, and its arguments.
type Call = (&'static str, Value);

/// What names and pronouns are resolved against.
struct Context<'a> {
    world: &'a dyn World,
    /// Oldest first.
    turns: &'a [Seen<'a>],
    today: Date,
    /// What the sentence has asked for so far.
    calls: Vec<Call>,
}

pub(crate) fn understand(
    sentence: &str,
    world: &dyn World,
    turns: &[Seen<'_>],
    today: Date,
) -> Understood {
    let Some(matcher) = matcher(sentence) else { return Understood::Not(None) };
    // After a written answer, "cut it down" and "next one" are about that answer.
    let follows_answer = turns.last().is_some_and(|turn| turn.is_answer);
    let is_about_answer = follows_answer && matcher.contains("vague");
    if matcher.ends_with("unfinished") {
        return Understood::Not(None);
    }
    // "크롬 꺼?" wonders, where "크롬 꺼줄래?" asks.
    let wonders =
        sentence.contains(['?', '？']) && !sentence.contains("://") && !matcher.contains("request");
    let mut absent = None;
    for reading in matcher.readings() {
        if wonders && !reading.iter().all(|command| is_question(command.rule.intent[0])) {
            continue;
        }
        if is_about_answer && reading.iter().any(|command| command.rule.intent[0] == "media") {
            continue;
        }
        if reading.len() > 1 && reading.iter().any(|it| it.rule.intent.contains(&"alone")) {
            continue;
        }
        if let [only] = reading.as_slice()
            && only.rule.intent == ["again"]
        {
            return Understood::Again;
        }
        match plan(&reading, Context { world, turns, today, calls: Vec::new() }) {
            Ok(plan) => {
                return Understood::Plan { is_doubtful: files::is_doubtful(&reading, &plan), plan };
            }
            Err(Miss::Telling(problem)) => absent = Some(problem),
            Err(Miss::Absent(problem)) => drop(absent.get_or_insert(problem)),
            Err(Miss::Unsure) => {}
        }
    }
    Understood::Not(absent)
}

/// What a sentence means today, if that moves with time, as "open my latest download" does.
pub(crate) fn anew(sentence: &str, world: &dyn World, today: Date) -> Option<Understood> {
    let matcher = matcher(sentence)?;
    let is_dated = ["when", "order", "saved"].iter().any(|class| matcher.contains(class));
    is_dated.then(|| understand(sentence, world, &[], today))
}

/// The file that a sentence of one command asks for, whether or not there is such a file.
pub(crate) fn sought(sentence: &str, world: &dyn World, today: Date) -> Option<Sought> {
    let context = Context { world, turns: &[], today, calls: Vec::new() };
    let readings = matcher(sentence)?.readings();
    let single = readings.iter().filter(|reading| reading.len() == 1);
    single.flatten().find_map(|command| files::sought(command, &context))
}

/// Whether a sentence is a greeting, a filler or a call for help.
pub(crate) fn is_small_talk(sentence: &str) -> bool {
    matcher(sentence).is_some_and(|matcher| matcher.is("small-talk"))
}

/// Whether a sentence asks nothing that a file could answer: "what time is it?", "lol".
pub(crate) fn is_chat(sentence: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() && !('ㄱ'..='ㅣ').contains(&c);
    !sentence.contains(is_in_word) || matcher(sentence).is_some_and(|it| it.is("chat"))
}

/// Whether a sentence says to do something, or just tells of something, and speaks of no file.
pub(crate) fn is_errand(sentence: &str) -> bool {
    matcher(sentence).is_some_and(|matcher| {
        (matcher.starts_with("errand-start") || matcher.ends_with("errand-end"))
            && !matcher.contains("inquiry")
    })
}

/// Whether a sentence reads like "the second one", whether or not there is such a file.
pub(crate) fn is_choice(sentence: &str) -> bool {
    let readings = matcher(sentence).map(|matcher| matcher.readings()).unwrap_or_default();
    readings.iter().any(|it| matches!(&it[..], [only] if files::is_choice(only)))
}

fn matcher(sentence: &str) -> Option<Matcher<'_>> {
    (sentence.chars().count() <= LONGEST_SENTENCE).then(|| Matcher::new(&GRAMMAR, sentence))
}

fn is_question(intent: &str) -> bool {
    intent == "list_programs" || files::is_question(intent)
}

fn plan(reading: &[Command<'_>], mut context: Context<'_>) -> Result<Plan, Miss> {
    // "Too loud" is only the reason, when the sentence goes on to say what to do about it.
    let is_complaint = |command: &Command<'_>| command.slot("complaint").is_some();
    let has_remedy = reading.iter().any(|it| it.rule.intent[0] == "media" && !is_complaint(it));
    for command in reading.iter().filter(|command| !(has_remedy && is_complaint(command))) {
        let calls = match files::call(command, &context).or_else(|| video::call(command)) {
            Some(call) => vec![call?],
            None => desktop::calls(command, &context)?,
        };
        context.calls.extend(calls);
    }
    let step = |(number, (tool, mut args)): (usize, Call)| Step {
        id: format!("s{number}"),
        tool: tool.to_owned(),
        args: args.as_object_mut().map(std::mem::take).unwrap_or_default(),
        each: None,
    };
    Ok(Plan { steps: (1..).zip(context.calls).map(step).collect(), ..Plan::default() })
}

/// A slot's text, unless it may hold more than a topic: a pronoun, a condition, another command.
fn free_text<'a>(command: &Command<'a>, slot: &str) -> Result<&'a str, Miss> {
    let is_topic = |text: &&str| {
        let text = Matcher::new(&GRAMMAR, text);
        !["pronoun", "search", "object"].iter().any(|class| text.is(class))
            && !text.contains("clause")
    };
    command.slot(slot).filter(is_topic).ok_or(Miss::Unsure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_errand_is_told_from_a_question_about_what_the_user_keeps() {
        for errand in [
            "lock screen",
            "please set an alarm for 7",
            "open photoshop",
            "turn off the lights",
            "포토샵 열어줘",
            "화면 잠가",
            "불 꺼",
            "엄마한테 전화해 주세요",
            "7시에 깨워줘 좀",
        ] {
            assert!(is_errand(errand), "{errand}");
        }
        for inquiry in [
            "how much is the rent?",
            "dentist appointment",
            "open my lease",
            "send the tax documents",
            "월세 얼마야?",
            "치과 예약",
            "보증금 알려줘",
            "보험 서류 열어줘",
            "제주 여행 날씨",
        ] {
            assert!(!is_errand(inquiry) && !is_chat(inquiry), "{inquiry}");
        }
    }
}
