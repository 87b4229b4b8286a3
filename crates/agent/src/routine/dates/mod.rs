//! Moves a saved plan's dates to the day on which it runs.
//!
//! A plan holds dates, where its sentence held words such as "last week". A date moves if it is one
//! of the days that such words stood for when the plan was made, and becomes what they stand for
//! now. Any other date stays, and so does one that the user spelled out.

mod phrase;
#[cfg(test)]
mod tests;
mod wording;
mod written;

use jiff::civil::{Date, DateTime, Weekday};
use jiff::{SignedDuration, ToSpan, ZonedDateTime};
use jipsa_hub::Arguments;
use jipsa_language::{Error, PartialDate, Period, Reach, Unit};

use self::phrase::{Mark, Phrase, Role, add, is_spelled};
use self::wording::Wording;
use self::written::{Precision, Rewriter, Written};

/// How far a planner's "now" may be from the real one, which it is told to the minute.
const SLACK: SignedDuration = SignedDuration::from_mins(2);
/// How many days "recent" and "upcoming" can reach.
const VAGUE_REACH: i32 = 92;

/// Moves the dates in `arguments`, which were planned from `sentence` at the time `planned_at`.
pub(super) fn advance(
    mut arguments: Vec<&mut Arguments>,
    sentence: &str,
    planned_at: Option<DateTime>,
    now: &ZonedDateTime,
) -> Result<(), Error> {
    let zone = now.time_zone();
    let mut dates = Vec::new();
    let collect = |date| {
        dates.push(date);
        None
    };
    let mut reader = Rewriter { zone, change: collect };
    arguments.iter_mut().for_each(|fields| reader.rewrite(fields));
    if dates.is_empty() {
        return Ok(());
    }
    let wording = Wording::of(sentence)?;
    let Some(then) = planned_at.or_else(|| likely_day(&wording, &dates).map(Into::into)) else {
        return Ok(());
    };
    let shift = Shift::new(wording, &dates, then, now.datetime());
    let mut writer = Rewriter { zone, change: |date| shift.moved(date) };
    arguments.iter_mut().for_each(|fields| writer.rewrite(fields));
    Ok(())
}

/// Routines of the first releases don't say when they were planned, but their dates give it away.
fn likely_day(wording: &Wording, dates: &[Written]) -> Option<Date> {
    let &[phrase @ Phrase::Period(Period { unit, offset, .. })] = wording.phrases.as_slice() else {
        return None;
    };
    let days = || dates.iter().filter(|it| it.precision != Precision::Year).map(|it| it.at.date());
    let (first, last) = (days().min()?, days().max()?);
    let explains_all =
        |today: &Date| days().all(|day| phrase.marks(*today).iter().any(|mark| mark.date == day));
    let is_plain = wording.spelled.is_empty() && !wording.picks_a_day;
    [add(first, unit.times(-offset)), last, first]
        .into_iter()
        .find(explains_all)
        .filter(|_| is_plain)
}

/// From the time at which a sentence was planned to now.
struct Shift {
    wording: Wording,
    then: DateTime,
    now: DateTime,
}

impl Shift {
    fn new(mut wording: Wording, dates: &[Written], then: DateTime, now: DateTime) -> Self {
        let first = dates.iter().map(|it| it.at.date()).min();
        let sunday_week = Unit::Week(Weekday::Sunday);
        for phrase in &mut wording.phrases {
            // Planners differ on the day that starts a week.
            if let Phrase::Period(Period { unit: unit @ Unit::Week(_), offset, .. }) = phrase
                && first == Some(sunday_week.away(*offset, then.date()).start)
                && !wording.picks_a_day
            {
                *unit = sunday_week;
            }
        }
        Self { wording, then, now }
    }

    fn moved(&self, written: Written) -> Option<DateTime> {
        let day = match written.precision {
            Precision::Minute if self.follows_clock(written.local) => {
                return written.at.checked_add(self.now.duration_since(self.then)).ok();
            }
            Precision::Minute | Precision::Day => self.moved_day(written),
            Precision::Month => self.moved_period(written.at.date(), Unit::Month),
            Precision::Year => self.moved_period(written.at.date(), Unit::Year),
        };
        Some(day?.to_datetime(written.at.time()))
    }

    /// Whether a time was "now", or "two hours ago".
    fn follows_clock(&self, time: DateTime) -> bool {
        let mut lapses = self.wording.lapses.iter().chain([&SignedDuration::ZERO]);
        // Midnight starts a day, even for a plan that was made at midnight.
        time.time() != jiff::civil::Time::midnight()
            && lapses.any(|lapse| (time.duration_since(self.then) - *lapse).abs() <= SLACK)
    }

    fn moved_day(&self, written: Written) -> Option<Date> {
        let (day, wording) = (written.at.date(), &self.wording);
        let spelled = |day| wording.spelled.iter().find(|spelled| is_spelled(day, **spelled));
        let is_near_spelled = || spelled(add(day, -1.day())).or(spelled(add(day, 1.day())));
        // "Last year on 3 May" leaves the year to be worked out.
        let within_year = || self.within(day, |unit| unit == Unit::Year);
        if let Some(spelled) = spelled(day) {
            return spelled.year.is_none().then(within_year)?;
        }
        if let Some(moved) = self.marked(written, |role| role != Role::Neighbour) {
            return Some(moved);
        }
        if let Some(spelled) = is_near_spelled() {
            return spelled.year.is_none().then(within_year)?;
        }
        self.marked(written, |role| role == Role::Neighbour)
            .or_else(|| self.within(day, |_| true))
            .or_else(|| self.implied(written))
    }

    /// Moves a day that one of the sentence's phrases stood for, in a role that `counts`.
    fn marked(&self, written: Written, counts: impl Fn(Role) -> bool) -> Option<Date> {
        let Wording { phrases, picks_a_day, reaches_present, .. } = &self.wording;
        let pairs = phrases.iter().flat_map(|phrase| {
            // In "the 15th of last month", it is chance that today is a 15th too.
            let is_picked_from = *picks_a_day
                && matches!(phrase, Phrase::Period(Period { unit, reach: Reach::Named, .. }) if *unit != Unit::Day);
            let is_chance = move |role| match role {
                Role::Distance => is_picked_from,
                Role::Present => is_picked_from && !reaches_present,
                _ => false,
            };
            let pairs = phrase.marks(self.then.date()).into_iter().zip(phrase.marks(self.now.date()));
            pairs.filter(move |(then, _)| !is_chance(then.role))
        });
        let unlikeliness = |mark: &Mark| match (mark.role, written.is_end) {
            (Role::Present, true) if *reaches_present => 0,
            (Role::End, true) | (Role::Start | Role::Distance, false) => 1,
            (Role::Present, true) => 2,
            _ => 3,
        };
        let fitting = pairs.filter(|(then, _)| then.date == written.at.date() && counts(then.role));
        fitting.min_by_key(|(then, _)| unlikeliness(then)).map(|(_, now)| now.date)
    }

    /// Moves a day inside a period to the same place in that period now.
    fn within(&self, day: Date, counts: impl Fn(Unit) -> bool) -> Option<Date> {
        let (then, now) = (self.then.date(), self.now.date());
        self.wording.phrases.iter().find_map(|phrase| {
            let &Phrase::Period(Period { unit, offset, .. }) = phrase else { return None };
            let is_of_months = !matches!(unit, Unit::Day | Unit::Week(_));
            let step = if is_of_months { jiff::Unit::Month } else { jiff::Unit::Day };
            let moved = add(day, unit.start(then).until((step, unit.start(now))).ok()?);
            let ends_month = is_of_months && day == day.last_of_month();
            (unit.away(offset, then).contains(&day) && counts(unit))
                .then(|| if ends_month { moved.last_of_month() } else { moved })
        })
    }

    /// "What is on my calendar?" is about today, and "recent orders" about the days before it.
    fn implied(&self, written: Written) -> Option<Date> {
        let days = written.at.date().since(self.then.date()).ok()?;
        let is_implied = match days.get_days() {
            _ if !self.wording.spelled.is_empty() => false,
            distance if self.wording.is_vague => distance.abs() <= VAGUE_REACH,
            distance => written.is_alone && (distance == 0 || distance == 1 && written.is_end),
        };
        is_implied.then(|| add(self.now.date(), days))
    }

    /// Moves a month or a year that stands without a day, as in `2026-03` or `budget 2026`.
    fn moved_period(&self, first: Date, written: Unit) -> Option<Date> {
        let names_year = |it: &PartialDate| it.year == Some(first.year());
        if self.wording.spelled.iter().any(names_year) {
            return None;
        }
        let names_month = self.wording.spelled.iter().any(|it| it.month == Some(first.month()));
        if written == Unit::Month && names_month {
            return self.within(first, |unit| unit == Unit::Year);
        }
        let starts = |phrase: &Phrase| {
            // A year in a text about "today" may be anything.
            let &Phrase::Period(Period { unit, offset, .. }) = phrase else { return None };
            let start = |today| written.start(unit.away(offset, today).start);
            let is_about = written == Unit::Month && unit != Unit::Year || unit == written;
            (is_about && start(self.then.date()) == first).then(|| start(self.now.date()))
        };
        self.wording
            .phrases
            .iter()
            .find_map(starts)
            .or_else(|| self.within(first, |it| it == Unit::Year))
    }
}
