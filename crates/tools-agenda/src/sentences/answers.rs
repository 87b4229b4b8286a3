//! The questions that the intents ask, and the sentences that answer them.

use jipsa_language::Slots;
use jipsa_messages::message;
use jipsa_store::{Reminder, ReminderKind};
use jipsa_toolbox::{Calls, Context, Miss, Planned};
use serde::{Deserialize, Serialize};

use super::draft::{Draft, Known, WHEN};
use super::pointer::Pointer;
use super::wanted::Wanted;
use super::{check_end, lang, own_words, trimmed};
use crate::query::Query;
use crate::reminders::describe;
use crate::tools::add_note;
use crate::tools::cancel_reminder::CancelReminder;
use crate::tools::change_reminder::{self, ChangeReminder};
use crate::tools::finish_note::FinishNote;
use crate::tools::forget::Forget;
use crate::tools::remember::Remember;
use crate::{Agenda, numbered};

const WHICH: &str = "agenda_which";
const MOST_CHOICES: usize = 20;

/// What is done if the user chooses a thing.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Errand {
    Cancel(CancelReminder),
    Change(ChangeReminder),
    Finish(FinishNote),
    Forget(Forget),
}

impl From<Errand> for Planned {
    fn from(errand: Errand) -> Self {
        match errand {
            Errand::Cancel(call) => call.into(),
            Errand::Change(call) => call.into(),
            Errand::Finish(call) => call.into(),
            Errand::Forget(call) => call.into(),
        }
    }
}

/// Asks which of some things is meant, each of which has its words.
pub(crate) fn ask_which(choices: impl IntoIterator<Item = (String, Errand)>) -> Miss {
    let choices: Vec<_> = choices.into_iter().take(MOST_CHOICES).collect();
    let lines = numbered(1, choices.iter().map(|(words, _)| words.clone()));
    Miss::ask(WHICH, message!("agenda_which", choices = lines), &choices)
}

pub(crate) fn ask_which_reminder(
    reminders: &[Reminder],
    errand: impl Fn(&Reminder) -> Result<Errand, Miss>,
    context: &Context<'_>,
) -> Result<Miss, Miss> {
    let line = |it| describe(it, &message!("reminder_line"), context.now, lang(context));
    let choices = reminders.iter().take(MOST_CHOICES).map(|it| Ok((line(it), errand(it)?)));
    Ok(ask_which(choices.collect::<Result<Vec<_>, Miss>>()?))
}

/// A sentence that is nothing but a time or a choice goes before any other reading of it.
pub(crate) fn to_when_or_which(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let words = slots.get("body").filter(|_| context.question.is_some()).ok_or(Miss::Unsure)?;
    if let Some(known) = context.asked::<Known>(WHEN) {
        // The answer may be in another script than the day that was said before it.
        let both = format!("{} {words}", known.times);
        let sentence = &context.grammar.read(&both).map_err(|_| Miss::Unsure)?;
        let context = &Context { sentence, ..*context };
        let mut draft = Draft::resume(&known, context)?;
        let mut alone = Draft::new(known.kind);
        alone.read([words], context)?;
        alone.is_only_times(context).then_some(()).ok_or(Miss::Unsure)?;
        draft.read([words], context)?;
        draft.add_words(&known.words);
        draft.plan(context)
    } else if let Some(id) = context.asked("reminder_move") {
        change_reminder::answer(id, words, agenda, context)
    } else {
        choose(context.asked(WHICH).ok_or(Miss::Unsure)?, words, agenda, context)
    }
}

/// Any words at all are an answer only if no other rule takes them.
pub(crate) fn in_words(slots: &Slots<'_>, _: &Agenda, context: &Context<'_>) -> Calls {
    check_end(slots, "body", context)?;
    let words = own_words(slots.get("body").ok_or(Miss::Unsure)?, context)?;
    if context.sentence.is("agenda-refusal") {
        Err(Miss::Unsure)
    } else if let Some(list) = context.asked::<String>("note_text") {
        add_note::calls(words, &list, context)
    } else if context.asked::<bool>("memory_text").is_some() {
        Ok(vec![Remember { text: words.to_owned() }.into()])
    } else {
        let lacks_text = |it: &Known| it.kind == ReminderKind::Reminder && it.words.is_empty();
        let known = context.asked(WHEN).filter(lacks_text).ok_or(Miss::Unsure)?;
        let mut draft = Draft::resume(&known, context)?;
        draft.read([words], context)?;
        draft.plan(context)
    }
}

fn choose(
    mut choices: Vec<(String, Errand)>,
    words: &str,
    agenda: &Agenda,
    context: &Context<'_>,
) -> Calls {
    let is_removal = choices.iter().any(|(_, errand)| !matches!(errand, Errand::Change(_)));
    let words = if is_removal { trimmed(words, "agenda-choice", context) } else { words.into() };
    if let Some(pointer) = Pointer::read(&words, context) {
        choices = pointer.pick(&choices);
    } else {
        let (wanted, query) = (Wanted::read([words.as_str()], context), Query::new(&words));
        let fits = |it: Reminder| !wanted.is_general() && wanted.fits(&it, context.now);
        choices.retain(|(text, errand)| match errand {
            Errand::Cancel(CancelReminder { id, .. })
            | Errand::Change(ChangeReminder { id, .. }) => {
                agenda.store.reminder(*id).ok().flatten().is_some_and(fits)
            }
            Errand::Finish(_) | Errand::Forget(_) => !query.is_empty() && query.matches(text),
        });
        if choices.len() > 1 {
            return Err(ask_which(choices));
        }
    }
    let calls: Vec<_> = choices.into_iter().map(|(_, errand)| errand.into()).collect();
    Some(calls).filter(|calls| !calls.is_empty()).ok_or(Miss::Unsure)
}
