//! What a sentence says about time.

use std::sync::LazyLock;

use jiff::SignedDuration;
use jipsa_language::{
    Error, Extent, Grammar, Lapse, PartialDate, Period, Reach, Section, Slots, Unit,
};
use jipsa_locales::files;

use super::phrase::Phrase;

const DAY: SignedDuration = SignedDuration::from_hours(24);

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new([Section { files: files!("routines.rules").into(), intents: Vec::new() }])
});

#[derive(Debug, Default)]
pub(super) struct Wording {
    pub(super) phrases: Vec<Phrase>,
    /// How far from now "two hours ago" is.
    pub(super) lapses: Vec<SignedDuration>,
    pub(super) spelled: Vec<PartialDate>,
    /// Whether it picks a day within a period, as "the 15th" and "Friday" do.
    pub(super) picks_a_day: bool,
    /// Whether a range runs on to the present, as "since May" and "the past week" do.
    pub(super) reaches_present: bool,
    /// Whether it says "recent" or "upcoming", and leaves the length to the planner.
    pub(super) is_vague: bool,
}

impl Wording {
    pub(super) fn of(sentence: &str) -> Result<Self, Error> {
        let text = GRAMMAR.read(sentence)?;
        let (picks_a_day, reaches_present) = (text.contains("weekend"), text.contains("until-now"));
        let mut wording = Self { picks_a_day, reaches_present, ..Self::default() };
        let mut weekdays = Vec::new();
        for ways in text.mentions("mention") {
            // "3/4" is a day in March or in April.
            wording.spelled.extend(ways.iter().filter_map(Slots::span::<PartialDate>));
            weekdays.extend(ways[0].span().map(Phrase::Weekday));
            wording.read(&ways[0]);
        }
        wording.picks_a_day |= !weekdays.is_empty();
        // In "last week's Friday" and "Friday, 3 May" a weekday only says more about another date.
        let is_week =
            |it: &Phrase| matches!(it, Phrase::Period(Period { unit: Unit::Week(_), .. }));
        if wording.spelled.is_empty() && !wording.phrases.iter().any(is_week) {
            wording.phrases.append(&mut weekdays);
        }
        Ok(wording)
    }

    fn read(&mut self, mention: &Slots<'_>) {
        self.picks_a_day |= mention.has("picks-a-day");
        self.is_vague |= mention.has("vague");
        mention.spans().for_each(|period| self.add_period(period));
        mention.spans().for_each(|Lapse(lapse)| self.add_lapse(lapse));
        // A length by itself may reach either way, and 12일 may be the 12th.
        for sign in [-1, 1] {
            match mention.span() {
                Some(Extent::Clock(length)) => self.add_lapse(length * sign),
                Some(Extent::Calendar(count, unit)) => {
                    self.picks_a_day |= unit == Unit::Day;
                    self.add_period(Period { unit, offset: count * sign, reach: Reach::Counted });
                }
                None => {}
            }
        }
    }

    fn add_lapse(&mut self, lapse: SignedDuration) {
        self.lapses.push(lapse);
        let offset = lapse.div_duration_f64(DAY) as i32;
        if DAY * offset == lapse {
            self.add_period(Period { unit: Unit::Day, offset, reach: Reach::Counted });
        }
    }

    fn add_period(&mut self, period: Period) {
        self.reaches_present |= period.offset < 0 && period.reach != Reach::Named;
        if !self.phrases.contains(&Phrase::Period(period)) {
            self.phrases.push(Phrase::Period(period));
        }
    }
}
