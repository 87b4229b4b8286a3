use jiff::civil::Weekday;

use super::{fill, numbered, time, within};
use crate::recurrence::{Frequency, MOST_COUNT, MOST_INTERVAL};
use crate::{Duration, Grain, Recurrence, Slots, Span, Time};

/// The last day of a repeat.
pub(crate) const UNTIL: &str = "repeat-until";
/// More often than this, in minutes, is no reminder.
const SHORTEST_STEP: i32 = 5;

/// "Every weekday at 9", "매달 25일", "every 30 minutes until Friday"
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Repeat {
    pub(crate) rule: Recurrence,
    /// The minutes between two times in a day, for "every two hours".
    pub(crate) step: Option<i32>,
    pub(crate) until: Option<Time>,
    pub(crate) lasting: Option<Duration>,
}

impl Span for Repeat {
    const NAME: &'static str = "recurrence";

    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let mut rule = Recurrence::new(Frequency::Weekly);
        let (mut every, mut nth, mut until, mut lasting) = (None, None, None, None);
        let mut is_through = false;
        for (part, number) in numbered(parts) {
            match part.name {
                // They tell when it starts, as the command's other times do.
                name if time::SLOTS.contains(&name) => {}
                Duration::NAME => lasting = Duration::read(part.text, &part.parts),
                UNTIL => until = Time::read(part.text, &part.parts),
                "count" => rule.count = Some(within(number, 1..=MOST_COUNT)?),
                "nth" => nth = Some(within(number, 1..=5)?),
                "nth-last" => nth = Some(-within(number, 1..=5)?),
                "month" => rule.months.push(within(number, 1..=12)?),
                "day" => rule.month_days.push(within(number, -1..=31).filter(|it| *it != 0)?),
                "through" => is_through = true,
                "on" => {
                    let last = Weekday::from_monday_one_offset(within(number, 1..=7)?).ok()?;
                    let before = rule.weekdays.last().filter(|_| std::mem::take(&mut is_through));
                    let first = before.map_or(last, |(_, day)| day.next());
                    let days = first.cycle_forward().take(last.since(first) as usize + 1);
                    rule.weekdays.extend(days.map(|day| (nth, day)));
                }
                unit => {
                    let interval = within(number.or(Some(1.0)), 1..=MOST_INTERVAL)?;
                    fill(&mut every, (interval, Grain::named(unit)?))?;
                }
            }
        }
        let implied = match (rule.months.is_empty(), rule.month_days.is_empty() && nth.is_none()) {
            (false, _) => Grain::Year,
            (true, false) => Grain::Month,
            (true, true) => Grain::Week,
        };
        let (interval, grain) = every.unwrap_or((1, implied));
        let step = match grain {
            Grain::Minute => Some(interval),
            Grain::Hour => Some(interval * 60),
            _ => None,
        };
        (rule.frequency, rule.interval) = match grain {
            Grain::Second => return None,
            Grain::Minute | Grain::Hour => (Frequency::Daily, 1),
            Grain::Day => (Frequency::Daily, interval),
            Grain::Week => (Frequency::Weekly, interval),
            Grain::Month => (Frequency::Monthly, interval),
            Grain::Quarter => (Frequency::Monthly, interval * 3),
            Grain::Year => (Frequency::Yearly, interval),
        };
        // Who says "the 31st of every month" doesn't mean to skip the short ones.
        if rule.months.is_empty() && rule.month_days == [31] {
            rule.month_days = vec![-1];
        }
        // A rule lists its hours and its minutes, so a step must fill an hour or a day evenly.
        let is_even = |step: i32| 60 % step == 0 || step % 60 == 0 && 24 * 60 % step == 0;
        let repeat = Self { rule: rule.checked().ok()?, step, until, lasting };
        step.is_none_or(|step| step >= SHORTEST_STEP && is_even(step)).then_some(repeat)
    }
}
