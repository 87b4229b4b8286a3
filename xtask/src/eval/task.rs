//! One line of `tasks.txt`, and whether a turn fulfils it.

use jipsa_testkit::Run;

/// Stands among a turn's calls for a reply that the model wrote.
const ANSWER: &str = "answer";

pub(super) struct Task {
    pub(super) sentences: Vec<&'static str>,
    expected: Vec<&'static str>,
}

impl Task {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let lines = include_str!("tasks.txt").lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(Self::parse)
    }

    fn parse(line: &'static str) -> Option<Self> {
        let (sentences, expected) = line.split_once(" =>")?;
        let expected = expected.split(';').map(str::trim).filter(|call| !call.is_empty());
        Some(Self { sentences: sentences.split(" >> ").collect(), expected: expected.collect() })
    }

    pub(super) fn is_korean(&self) -> bool {
        let sentence = self.sentences.concat();
        sentence.trim_end_matches('?').ends_with(|last| ('가'..='힣').contains(&last))
    }

    /// Why the turn falls short, if it does. `is_action` is asked about a tool's name.
    pub(super) fn fault(&self, turn: &Run, is_action: impl Fn(&str) -> bool) -> Option<String> {
        let done = turn.done();
        if done["status"] != "ok" {
            return Some(format!("it ended {}: {}", done["status"], done["reply"]));
        }
        let mut calls = turn.calls();
        calls.extend(turn.events("text").first().map(|_| ANSWER.to_owned()));
        self.fault_in(&calls, is_action)
    }

    fn fault_in(&self, calls: &[String], is_action: impl Fn(&str) -> bool) -> Option<String> {
        let mut rest: Vec<&String> = calls.iter().collect();
        for expected in &self.expected {
            let Some(at) = rest.iter().position(|call| fulfils(call, expected)) else {
                return Some(format!("no `{expected}` in {calls:?}"));
            };
            rest.remove(at);
        }
        let unasked = rest.into_iter().find(|call| call.split(' ').next().is_some_and(&is_action));
        unasked.map(|call| format!("nobody asked for {call}"))
    }
}

fn fulfils(call: &str, expected: &str) -> bool {
    let (tool, arguments) = call.split_once(' ').unwrap_or((call, ""));
    let arguments = arguments.to_lowercase();
    let mut words = expected.split(' ').map(|word| word.split('|'));
    words.next().is_some_and(|mut tools| tools.any(|wanted| wanted == tool))
        && words.all(|mut needles| needles.any(|needle| arguments.contains(needle)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_needs_its_calls_and_no_other_action() {
        let task = Task::parse("Which? >> That one => open|show a|b c; answer");
        let passes = |calls: &[&str]| {
            let calls: Vec<String> = calls.iter().map(ToString::to_string).collect();
            task.as_ref().is_some_and(|it| it.fault_in(&calls, |tool| tool != "read").is_none())
        };
        assert!(passes(&["read {}", "show {B, C}", "answer"]));
        assert!(!passes(&["show {b}", "answer"]));
        assert!(!passes(&["show {b, c}"]));
        assert!(!passes(&["show {b, c}", "show {b, c}", "answer"]));
    }
}
