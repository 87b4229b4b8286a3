use jiff::civil::Date;
use jipsa_language::{Slots, say};
use jipsa_messages::{Problem, message, problem};
use jipsa_store::{Reminder, ReminderKind};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Part, Tool, View};
use jipsa_toolbox::{given, variant};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::query::Query;
use crate::reminders::{Entries, days, describe, item, kind_name, now, ring_within};
use crate::sentences::offered_if_hinted;
use crate::sentences::wanted::{Wanted, has_noun};
use crate::{Agenda, numbered};

const USUAL_LIMIT: usize = 100;

/// Lists the timers, alarms, reminders and scheduled plans to come, or those of an ISO date.
///
/// The soonest is first. With `last_day`, it lists those from `day` to that day.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListReminders {
    pub(crate) day: Option<String>,
    pub(crate) last_day: Option<String>,
    pub(crate) kind: Option<ReminderKind>,
    #[schemars(length(max = 500))]
    pub(crate) query: Option<String>,
    #[schemars(range(min = 1))]
    pub(crate) limit: Option<usize>,
}

impl Tool for ListReminders {
    const NAME: &'static str = "list_reminders";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Agenda>] = &[("list_reminders", list)];
    type Host = Agenda;
    type Output = Entries;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Entries>, Problem> {
        let (now, lang) = (now(call), call.lang);
        let query = Query::broad(given(&self.query).unwrap_or_default());
        let mut found = agenda.store.reminders()?;
        found.retain(|it| self.kind.is_none_or(|kind| kind == it.kind) && query.matches(&it.text));
        let mut heading = message!("reminders_listed", days = "none");
        if let Some((first, last)) = self.days(now.date())? {
            let stretch = days(first, last, &now);
            let on_those_days = |it: Reminder| {
                Some(Reminder { due: ring_within(&it, stretch.as_ref()?)?.timestamp(), ..it })
            };
            found = found.into_iter().filter_map(on_those_days).collect();
            found.sort_by_key(|it| it.due);
            let [first, last] = [first, last].map(|day| say::day(day, now.date(), lang));
            let range = message!("reminder_days", first = first, last = last).render(lang);
            heading = heading.with("days", if first == last { &first } else { &range });
        }
        let kind = kind_name(self.kind.unwrap_or(ReminderKind::Reminder));
        heading = match given(&self.query) {
            Some(query) if found.is_empty() => message!("reminders_none_matching", query = query),
            _ => heading.with("count", &found.len()).with("kind", &kind),
        };
        let count = found.len();
        found.truncate(self.limit.unwrap_or(USUAL_LIMIT));
        let mut parts = vec![heading.render(lang).into()];
        if !found.is_empty() {
            let lines = found.iter().map(|it| describe(it, &message!("reminder_line"), &now, lang));
            let items = found.iter().map(|it| item(it, &now, lang)).collect();
            parts.push(Part::new(numbered(1, lines), View::List { items }));
        }
        if count > found.len() {
            let more = message!("reminders_and_more", count = count - found.len());
            parts.push(more.render(lang).into());
        }
        Ok(Done::new(Entries::of(&found, call), parts))
    }

    fn concealed(entries: &Entries, _: &Call) -> Option<Done<Entries>> {
        entries.twin()
    }
}

impl ListReminders {
    fn days(&self, today: Date) -> Result<Option<(Date, Date)>, Problem> {
        let date = |day: &str| {
            day.parse::<Date>().map_err(|_| problem!(Invalid: "reminder_day_invalid", day = day))
        };
        let first = given(&self.day).map(date).transpose()?;
        let last = given(&self.last_day).map(date).transpose()?;
        Ok(last.or(first).map(|last| (first.unwrap_or(today), last)))
    }
}

fn list(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let earlier = context.last::<ListReminders>().map(|(call, _)| call);
    if !slots.has("implied") && !slots.has("follow") && !has_noun(slots, context) {
        return Err(Miss::Unsure);
    }
    let wanted = Wanted::of(slots, context);
    // Whoever asks for their reminders means all that will ring.
    let mut kind =
        wanted.kind().or(variant(slots, "kind")).filter(|it| *it != ReminderKind::Reminder);
    if slots.has("follow") {
        let has_day = wanted.days(context.now).is_some();
        kind = kind.or(earlier.filter(|_| has_day).ok_or(Miss::Unsure)?.kind);
    }
    let all = agenda.store.reminders().map_err(Miss::Telling)?;
    let finds = |kind: Option<ReminderKind>| {
        all.iter()
            .any(|it| kind.is_none_or(|kind| kind == it.kind) && wanted.query.matches(&it.text))
    };
    if slots.has("running") && !wanted.has_noun {
        // "How long is left?" is about a timer only if one is running.
        (finds(kind) && !wanted.is_timed()).then_some(()).ok_or(Miss::Unsure)?;
    } else if !wanted.query.is_empty() && !finds(kind) {
        // Words that match nothing are more likely another request, as in "how to set alarms".
        let is_asked = slots.has("asks")
            && wanted.query.len() <= 2
            && !context.sentence.part(&wanted.words).contains("agenda-doubt");
        kind = (finds(None) || is_asked).then_some(None).ok_or(Miss::Unsure)?;
    }
    let days = wanted.days(context.now);
    let call = ListReminders {
        day: days.map(|(first, _)| first.to_string()),
        last_day: days.filter(|(first, last)| first != last).map(|(_, last)| last.to_string()),
        kind,
        query: (!wanted.query.is_empty()).then_some(wanted.words),
        limit: (wanted.is_next && days.is_none()).then_some(1),
    };
    offered_if_hinted(slots, vec![call.into()], message!("reminder_offer_list"))
}
