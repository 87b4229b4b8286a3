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

    fn concealed(entry: &Entry, _: &Call) -> Option<Done<Entry>> {
        entry.twin()
    }
}

/// `before` may hold nothing but times, and `body` is the rest.
fn set(slots: &Slots<'_>, _: &Agenda, context: &Context<'_>) -> Calls {
    check_end(slots, "body", context)?;
    let mut draft = Draft::new(variant(slots, "kind").unwrap_or(ReminderKind::Reminder));
    if let Some(before) = slots.get("before") {
        draft.read([before], context)?;
        draft.is_only_times(context).then_some(()).ok_or(Miss::Unsure)?;
    }
    draft.read(slots.all("body"), context)?;
    match meant(slots, &draft, context) {
        Meant::Surely if !slots.has("hinted") => draft.plan(context),
        Meant::Not => Err(Miss::Unsure),
        _ => {
            let calls = draft.plan(context).map_err(|_| Miss::Unsure)?;
            Err(Miss::Near(calls, message!("reminder_offer")))
        }
    }
}

enum Meant {
    Surely,
    Perhaps,
    Not,
}

/// Whether a reminder is meant. A pattern's tags say what its words leave to be shown:
/// - `timed`: there is a time.
/// - `textless`: there is nothing else.
/// - `event`: the text names an appointment.
/// - `plain`: the text holds no other request, which a timer's or an alarm's never may.
/// - `bare`: with no verb, the text is a label and no verb either: "kill alarm 7 am".
/// - `told`: it does not ask to know something now: "내일 3시 공연 알려줘".
fn meant(slots: &Slots<'_>, draft: &Draft<'_>, context: &Context<'_>) -> Meant {
    let (leftover, text) = (draft.leftover(), draft.text(context));
    let (said, words) = (context.sentence.part(&leftover), context.sentence.part(&text));
    let [is_bare, is_told] = ["bare", "told"].map(|tag| slots.has(tag));
    let is_label = is_bare || slots.has("plain") || draft.kind != ReminderKind::Reminder;
    let count = text.split_whitespace().count();
    let is_task = count == 0 || words.ends_with("agenda-task");
    if (is_bare || is_told || slots.has("timed")) && !draft.has_time()
        || slots.has("textless") && count > 0
        || slots.has("event") && !words.contains("agenda-event")
        || said.contains("agenda-for-others")
    {
        Meant::Not
    } else if said.is("agenda-purpose") {
        Meant::Surely
    } else if is_label && said.contains("agenda-doubt") || is_bare && count > 3 {
        Meant::Not
    } else if !is_told {
        if is_bare && !is_task { Meant::Perhaps } else { Meant::Surely }
    } else if said.contains("agenda-inquiry") || count > 0 && words.is("agenda-vague") {
        Meant::Not
    } else if words.ends_with("agenda-deed")
        || draft.is_relative() && (is_task || count <= 2)
        || is_task && context.sentence.contains("agenda-at")
    {
        Meant::Surely
    } else if draft.is_exact(context) {
        Meant::Perhaps
    } else {
        Meant::Not
    }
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
