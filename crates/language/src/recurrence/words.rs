use jiff::civil::{DateTime, Time, Weekday};
use jiff::tz::Offset;
use jipsa_messages::{Lang, Message, message};

use super::{Frequency, Recurrence, Until};
use crate::say;

/// More times in a day than this are told by the step between them, if they have one.
const MOST_LISTED: usize = 3;

impl Recurrence {
    /// "every weekday at 9:00 AM", "매주 월·수·금 오전 7시". `start` is as for [`Self::next`].
    pub fn in_words(&self, start: DateTime, lang: Lang) -> String {
        let days = self.days_in_words(start, lang).render(lang);
        let times = self.times(start.time());
        let rule = match step(&times) {
            Some(step) => {
                message!("repeat_stepping", days = days, step = say::duration(step, lang))
            }
            None => {
                let clocks = times.iter().map(|time| say::clock(*time, lang));
                message!("time_on_day", day = days, clock = list(clocks))
            }
        };
        let rule = rule.render(lang);
        let last = self.until.map(|until| match until {
            Until::Local(at) => at.date(),
            Until::Utc(at) => Offset::UTC.to_datetime(at).date(),
        });
        match (self.count, last.map(|last| say::date(last, lang))) {
            (Some(count), _) => message!("repeat_count", rule = rule, count = count).render(lang),
            (_, Some(last)) => message!("repeat_until", rule = rule, last = last).render(lang),
            (None, None) => rule,
        }
    }

    fn days_in_words(&self, start: DateTime, lang: Lang) -> Message {
        let (n, days) = (self.interval, self.named_days(start, lang));
        let plain = self.weekdays.iter().map(|(_, day)| day.to_monday_one_offset());
        let is_weekly = matches!(self.frequency, Frequency::Daily | Frequency::Weekly)
            && (n == 1 && self.months.is_empty() && self.month_days.is_empty());
        let months = |months: &[i8]| list(months.iter().map(|month| say::month(*month, lang)));
        let every = match (self.frequency, &plain.collect::<Vec<_>>()[..]) {
            (_, [1, 2, 3, 4, 5]) if is_weekly => message!("repeat_weekdays"),
            (_, [6, 7]) if is_weekly => message!("repeat_weekends"),
            (_, [1, 2, 3, 4, 5, 6, 7]) if is_weekly => message!("repeat_daily", n = 1),
            (_, [_, ..]) if is_weekly => message!("repeat_weekly", n = 1, days = days),
            (Frequency::Daily, _) if self.names_days() => {
                message!("repeat_daily_on", n = n, days = days)
            }
            (Frequency::Daily, _) => message!("repeat_daily", n = n),
            (Frequency::Weekly, _) => message!("repeat_weekly", n = n, days = days),
            (Frequency::Monthly, _) => message!("repeat_monthly", n = n, days = days),
            (Frequency::Yearly, _) if self.months.is_empty() && self.names_days() => {
                message!("repeat_yearly", n = n, days = days)
            }
            (Frequency::Yearly, _) => {
                let own = [start.month()];
                let months = months(if self.months.is_empty() { &own } else { &self.months });
                let days = message!("repeat_days_of", days = days, months = months).render(lang);
                return message!("repeat_yearly", n = n, days = days);
            }
        };
        if self.months.is_empty() {
            return every;
        }
        message!("repeat_in_months", rule = every.render(lang), months = months(&self.months))
    }

    /// "Monday", "Mon, Wed, Fri", "the last Friday", "the 25th"
    fn named_days(&self, start: DateTime, lang: Lang) -> String {
        let weekday = |(nth, day): &(Option<i8>, Weekday)| match nth {
            Some(nth) => {
                message!("repeat_nth", nth = nth, day = say::weekday(*day, lang)).render(lang)
            }
            None => say::weekday(*day, lang),
        };
        let month_day = |day: &i8| match day {
            1.. => message!("repeat_month_day", day = day).render(lang),
            _ => message!("repeat_last_day", nth = -day).render(lang),
        };
        let is_plain = self.month_days.is_empty() && self.weekdays.iter().all(|it| it.0.is_none());
        if self.weekdays.len() > 1 && is_plain {
            let short =
                |day: Weekday| message!("time_weekday_short", day = day.to_monday_one_offset());
            let days = self.weekdays.iter().map(|(_, day)| short(*day).render(lang));
            let pair = |a, b| message!("repeat_weekday_pair", first = a, second = b).render(lang);
            days.reduce(pair).unwrap_or_default()
        } else if self.names_days() {
            list(self.weekdays.iter().map(weekday).chain(self.month_days.iter().map(month_day)))
        } else if self.frequency == Frequency::Weekly {
            say::weekday(start.weekday(), lang)
        } else {
            month_day(&start.day())
        }
    }
}

/// The time between neighbours, if many times fill the day evenly.
fn step(times: &[Time]) -> Option<jiff::SignedDuration> {
    let step = jiff::SignedDuration::from_hours(24).checked_div(times.len().try_into().ok()?)?;
    let is_even = times.windows(2).all(|pair| pair[0].duration_until(pair[1]) == step);
    (times.len() > MOST_LISTED && is_even).then_some(step)
}

fn list(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(", ")
}
