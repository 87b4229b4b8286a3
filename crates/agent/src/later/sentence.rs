//! A time as a modifier around any command: the time is cut off, and the rules read the rest. It is
//! the last reading to be tried, so a time that belongs to a command stays with it.

use jiff::{SignedDuration, ZonedDateTime};
use jipsa_language::{Duration, Lean, Schedule, Slots, Text, Time, Unscheduled};
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::{Miss, Seen};

use crate::plan::Plan;
use crate::rules::{Rules, Understood};

const LONGEST_SENTENCE: usize = 200;
const MOST_CUTS: usize = 4;
/// The day on which summer time begins.
const SHORTEST_DAY: SignedDuration = SignedDuration::from_hours(23);

/// One way to part a sentence into a time and a command.
pub(crate) struct Cut {
    pub(crate) command: String,
    /// `None` if the time has passed.
    schedule: Option<Schedule>,
    is_time_first: bool,
}

impl Cut {
    /// The plan, set for this time.
    pub(crate) fn put_off(&self, plan: Plan) -> Result<Plan, Problem> {
        let schedule = self.schedule.as_ref().ok_or(problem!(Invalid: "schedule_past"))?;
        let repeat = schedule.repeat.as_ref().map(ToString::to_string);
        Ok(Plan { at: Some(schedule.when()), repeat, ..plan })
    }

    /// The time until it is due a second time.
    fn interval(&self) -> Option<SignedDuration> {
        let Schedule { first, repeat, .. } = self.schedule.as_ref()?;
        Some(repeat.as_ref()?.next(first.datetime(), first)?.duration_since(first))
    }
}

impl Rules {
    /// Like [`Self::understand`], but a sentence that does nothing now may be a command for later.
    pub(crate) fn understand_with_time(
        &self,
        sentence: &str,
        seen: &[Seen<'_>],
        now: &ZonedDateTime,
    ) -> Result<Understood, Problem> {
        let whole = self.understand(sentence, seen, now)?;
        let only_reads =
            |tool: &str| self.can_put_off(tool, true) && !self.can_put_off(tool, false);
        match &whole {
            Understood::Again | Understood::Not(Miss::Incomplete(_)) => return Ok(whole),
            // A search takes "open Downloads in 5 minutes" for the files of the last five.
            Understood::Plan { plan, .. } if !plan.tools().all(only_reads) => return Ok(whole),
            _ => {}
        }
        let mut absent = None;
        for cut in self.cuts(sentence, now)? {
            match self.understand(&cut.command, seen, now)? {
                Understood::Plan { plan, asks_which: false } if self.can_wait(&plan, &cut)? => {
                    return Ok(match (cut.put_off(plan), whole) {
                        (Ok(plan), _) => Understood::Plan { plan, asks_which: false },
                        (Err(past), Understood::Not(_)) => Understood::Not(Miss::Telling(past)),
                        (Err(_), whole) => whole,
                    });
                }
                Understood::Not(miss @ Miss::Absent(_)) => absent = absent.or(Some(miss)),
                _ => {}
            }
        }
        Ok(match (whole, absent) {
            // It names what is missing without the time's words.
            (Understood::Not(Miss::Absent(_)), Some(absent)) => Understood::Not(absent),
            (whole, _) => whole,
        })
    }

    /// The ways in which a sentence may be a command for later, the shortest command first.
    pub(crate) fn cuts(&self, sentence: &str, now: &ZonedDateTime) -> Result<Vec<Cut>, Problem> {
        if sentence.chars().nth(LONGEST_SENTENCE).is_some() {
            return Ok(Vec::new());
        }
        let cut = |slots: Slots<'_>| {
            let schedule = match schedule(&slots, now) {
                // A day alone may well tell which thing is meant: "open tomorrow's report".
                Ok(it) if it.has_clock || it.delay.is_some() => Some(it),
                Err(Unscheduled::Past) => None,
                _ => return None,
            };
            let parts = ["opening", "before", "after", "verb"];
            let words = parts.into_iter().filter_map(|name| slots.get(name));
            let command = Vec::from_iter(words).join(" ");
            let is_time_first = !slots.has("opening") && !slots.has("before");
            Some(Cut { command, schedule, is_time_first })
        };
        let mut cuts = Vec::from_iter(timed(&self.read(sentence)?).into_iter().filter_map(cut));
        cuts.sort_by_cached_key(|cut| (cut.command.len(), cut.command.clone()));
        cuts.dedup_by(|a, b| a.command == b.command);
        cuts.truncate(MOST_CUTS);
        Ok(cuts)
    }

    /// Whether a time in a sentence is what it asks about, so that reading must not wait for it.
    pub(crate) fn asks_about_time(&self, sentence: &str) -> Result<bool, Problem> {
        if sentence.chars().nth(LONGEST_SENTENCE).is_some() {
            return Ok(false);
        }
        let sentence = self.read(sentence)?;
        let times = Vec::from_iter(sentence.mentions("later-time").into_iter().flatten());
        let is_exact = |it: Time| it.has_clock() || it.delay().is_some();
        let is_question = sentence.is_question() || sentence.contains("later-question");
        Ok(!times.is_empty() && (is_question || !times.iter().filter_map(Time::of).any(is_exact)))
    }

    fn can_put_off(&self, tool: &str, is_habit: bool) -> bool {
        self.toolboxes.iter().any(|toolbox| toolbox.can_put_off(tool, is_habit))
    }

    fn can_wait(&self, plan: &Plan, cut: &Cut) -> Result<bool, Problem> {
        // In "open Slack and close Chrome at five", the time may be only the last command's.
        let is_one = plan.tools().all(|tool| Some(tool) == plan.tools().next());
        // "The weather in an hour" and "the weather every hour" are wanted now.
        let is_habit = cut.interval().is_some_and(|it| it >= SHORTEST_DAY);
        let can_wait = |tool: &str| self.can_put_off(tool, is_habit);
        // "My latest download" would be the same file every day.
        let goes_stale = cut.interval().is_some() && self.is_timely(&cut.command)?;
        let command = self.read(&cut.command)?;
        let is_order = command.contains("later-deed") && !command.contains("later-wording");
        Ok(is_order && (is_one || cut.is_time_first) && plan.tools().all(can_wait) && !goes_stale)
    }
}

/// A length of time counts from now, as in "wait ten minutes and close Chrome".
fn schedule(slots: &Slots<'_>, now: &ZonedDateTime) -> Result<Schedule, Unscheduled> {
    let Some(delay) = slots.span::<Duration>() else { return Schedule::of(slots, now, Lean::Day) };
    let first = now.checked_add(delay.span()).ok().filter(|first| first > now);
    let first = first.ok_or(Unscheduled::Unclear)?;
    Ok(Schedule { first, delay: Some(delay), repeat: None, has_clock: true })
}

/// The ways in which a time stands beside a command and is no part of it.
fn timed<'a>(sentence: &Text<'a>) -> Vec<Slots<'a>> {
    if sentence.is_question() || !sentence.contains("later-cue") {
        return Vec::new();
    }
    let times = |slots: &Slots<'a>| {
        Vec::from_iter(["time", "recurrence", "duration"].into_iter().flat_map(|it| slots.all(it)))
    };
    let length = |slots: &Slots<'a>| times(slots).concat().replace(' ', "").len();
    let mut ways = sentence.parses("later-sentence");
    // A shorter time leaves its own words in the command: "tomorrow" in "open Slack tomorrow at 9".
    let longest = ways.iter().map(length).max();
    ways.retain(|slots| {
        let [before, after] =
            ["before", "after"].map(|it| sentence.part(slots.get(it).unwrap_or_default()));
        let is_marked =
            times(slots).into_iter().any(|time| sentence.part(time).contains("later-mark"));
        Some(length(slots)) == longest
            && (slots.has("marked") || is_marked)
            && !slots.all("time").any(|time| sentence.part(time).contains("later-stretch"))
            && !matches!(times(slots)[..], [time] if sentence.part(time).is("later-vague"))
            && !before.ends_with("later-before-time")
            && !before.contains("clause")
            && !after.starts_with("later-after-time")
    });
    ways.sort_by_key(|slots| times(slots).len());
    ways
}
