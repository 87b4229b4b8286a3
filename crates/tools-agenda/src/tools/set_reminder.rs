use jipsa_language::{Duration, Slots};
use jipsa_messages::{Problem, message};
use jipsa_store::{NewReminder, ReminderKind};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool, given, variant};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Agenda;
use crate::reminders::{Entry, first_due, is_delay};
use crate::sentences::draft::Draft;
use crate::sentences::{answers, check_end};

/// Sets a timer, alarm or reminder. `when`: local ISO date-time, or ISO duration. `repeat`: RRULE.
///
/// It rings as a notification. The rule is of the daily, weekly, monthly or yearly kind.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetReminder {
    #[schemars(length(max = 100))]
    pub(crate) when: String,
    #[schemars(length(max = 1000))]
    pub(crate) text: Option<String>,
    #[schemars(length(max = 1000))]
    pub(crate) repeat: Option<String>,
    #[schemars(extend("enum" = ["timer", "alarm", "reminder"]))]
    pub(crate) kind: Option<ReminderKind>,
}

impl Tool for SetReminder {
    const NAME: &'static str = "set_reminder";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[
        ("set_reminder", set),
        ("agenda_answer", answers::to_when_or_which),
        ("agenda_loose", loose),
    ];
    type Host = Agenda;
    type Output = Entry;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Entry>, Problem> {
        let (due, repeat) = first_due(&self.when, given(&self.repeat), call)?;
        let text = given(&self.text).unwrap_or_default().to_owned();
        let counts_down = is_delay(&self.when) && text.is_empty();
        let kind = match self.kind {
            Some(ReminderKind::Alarm) => ReminderKind::Alarm,
            Some(ReminderKind::Timer) if repeat.is_none() => ReminderKind::Timer,
            None if counts_down && repeat.is_none() => ReminderKind::Timer,
            _ => ReminderKind::Reminder,
        };
        let new = NewReminder { kind, text, due, repeat, lang: call.lang, set_at: call.now };
        let reminder = agenda.store.add_reminder(&new)?;
        Ok(agenda.set(reminder, &message!("reminder_set"), call))
    }
}

/// The tags say how little else in the sentence shows that a reminder is meant.
fn set(slots: &Slots<'_>, _: &Agenda, context: &Context<'_>) -> Calls {
    check_end(slots, "body", context)?;
    let mut draft = Draft::new(variant(slots, "kind").unwrap_or(ReminderKind::Reminder));
    if let Some(before) = slots.get("before") {
        draft.read([before], context)?;
        draft.is_only_times(context).then_some(()).ok_or(Miss::Unsure)?;
    }
    draft.read(slots.all("body"), context)?;
    let text = draft.text(context);
    let (said, words) = (draft.leftover(), context.sentence.part(&text));
    let said = context.sentence.part(&said);
    let is_label = draft.kind != ReminderKind::Reminder || slots.has("bare");
    let has_purpose = said.is("agenda-purpose");
    let may_ask = slots.has("told") && !has_purpose;
    let is_doubtful = said.contains("agenda-for-others")
        || (is_label || slots.has("plain")) && !has_purpose && said.contains("agenda-doubt")
        || slots.has("bare") && !has_purpose && text.split_whitespace().count() > 3
        || slots.has("textless") && !text.is_empty()
        || slots.has("event") && !words.contains("agenda-event")
        || may_ask && said.contains("agenda-inquiry")
        || may_ask && !draft.is_exact(context) && !words.ends_with("agenda-deed")
        || ["bare", "told", "timed"].iter().any(|tag| slots.has(tag)) && !draft.has_time();
    if is_doubtful {
        return Err(Miss::Unsure);
    }
    // "내일 3시 공연 알려줘" may want to know something now, and "kill alarm 7 am" sets none.
    let is_task = text.is_empty() || words.ends_with("agenda-task");
    let is_appointed = words.ends_with("agenda-deed") || context.sentence.contains("agenda-at");
    let is_unclear = may_ask && !(draft.is_relative() || is_task && is_appointed)
        || slots.has("bare") && !(has_purpose || is_task);
    if slots.has("hinted") || is_unclear {
        let calls = draft.plan(context).map_err(|_| Miss::Unsure)?;
        return Err(Miss::Near(calls, message!("reminder_offer")));
    }
    draft.plan(context)
}

/// A sentence with no word that orders anything: "pasta 9 minutes", "dentist tomorrow at 3".
fn loose(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    if context.question.is_some() {
        return answers::in_words(slots, agenda, context);
    }
    let body = slots.get("body").ok_or(Miss::Unsure)?;
    let sentence = context.sentence.part(body);
    if body.split_whitespace().count() > 9 {
        return Err(Miss::Unsure);
    }
    let is_timed = |parse: &Slots<'_>| {
        let length = parse.span::<Duration>().and_then(Duration::exact);
        length.is_some_and(|length| length.is_positive() && length.as_hours() < 12)
    };
    if let Some(parse) = sentence.parses("agenda-bare-timer").into_iter().find(is_timed) {
        let when = parse.span::<Duration>().ok_or(Miss::Unsure)?.to_string();
        let mut draft = Draft::new(ReminderKind::Timer);
        draft.read([body], context)?;
        let text = Some(draft.text(context)).filter(|text| !text.is_empty());
        return Ok(vec![SetReminder { when, text, repeat: None, kind: Some(draft.kind) }.into()]);
    }
    if !sentence.contains("agenda-event") || sentence.contains("agenda-inquiry") {
        return Err(Miss::Unsure);
    }
    let mut draft = Draft::new(ReminderKind::Reminder);
    draft.read([body], context)?;
    let text = draft.text(context);
    let is_appointment = context.sentence.part(&text).is("agenda-appointment")
        && !context.sentence.part(&text).contains("agenda-doubt");
    let calls = draft.plan(context).ok().filter(|_| is_appointment && draft.is_exact(context));
    match calls.ok_or(Miss::Unsure)? {
        calls if sentence.contains("agenda-statement") => {
            Err(Miss::Near(calls, message!("reminder_offer")))
        }
        calls => Ok(calls),
    }
}
