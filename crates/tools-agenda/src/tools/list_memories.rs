use jipsa_language::Slots;
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Part, Tool, View, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list_notes::ListNotes;
use super::list_reminders::ListReminders;
use crate::memories::Facts;
use crate::notes::PLAIN;
use crate::query::Query;
use crate::{Agenda, numbered};

/// Lists what the user has asked to have remembered.
///
/// The newest is first. With `query`, each has all of its words.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListMemories {
    #[schemars(length(max = 500))]
    pub(crate) query: Option<String>,
}

impl Tool for ListMemories {
    const NAME: &'static str = "list_memories";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Agenda>] = &[("list_memories", list), ("agenda_recall", recall)];
    type Host = Agenda;
    type Output = Facts;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Facts>, Problem> {
        let facts = self.find(agenda)?;
        Ok(match given(&self.query).filter(|_| facts.memories.is_empty()) {
            Some(query) => call.done(facts, &message!("memories_none_matching", query = query)),
            None => told(facts, call.lang),
        })
    }

    fn concealed(facts: &Facts, call: &Call) -> Option<Done<Facts>> {
        Some(told(facts.concealed()?, call.lang))
    }
}

impl ListMemories {
    fn find(&self, agenda: &Agenda) -> Result<Facts, Problem> {
        let query = Query::broad(given(&self.query).unwrap_or_default());
        let mut memories = agenda.store.memories()?;
        memories.retain(|memory| query.matches(&memory.text));
        Ok(Facts::of(memories))
    }
}

fn told(facts: Facts, lang: Lang) -> Done<Facts> {
    let all = &facts.memories;
    let mut parts = vec![message!("memories_listed", count = all.len()).render(lang).into()];
    if !all.is_empty() {
        let lines = numbered(1, all.iter().map(|it| format!("{} ({})", it.text, it.date)));
        let items = all.iter().map(|it| it.item(lang)).collect();
        parts.push(Part::new(lines, View::List { items }));
    }
    Done::new(facts, parts)
}

fn list(_: &Slots<'_>, _: &Agenda, _: &Context<'_>) -> Calls {
    Ok(vec![ListMemories { query: None }.into()])
}

/// A question is answered only by what has every word of it. `[own]` marks one that is about the
/// user, without which a single word is too little: "what is Python?"
fn recall(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let words = slots.all("query").collect::<Vec<_>>().join(" ");
    let broad = Query::broad(&words);
    let is_own = slots.has("own") || context.sentence.contains("agenda-own");
    if broad.len() < if is_own { 1 } else { 2 } {
        return Err(Miss::Unsure);
    }
    let query = Some(words);
    let memories = ListMemories { query: query.clone() };
    if !memories.find(agenda).map_err(Miss::Telling)?.memories.is_empty() {
        return Ok(vec![memories.into()]);
    }
    let notes = ListNotes { list: Some(PLAIN.into()), query: query.clone() };
    if !notes.find(agenda).map_err(Miss::Telling)?.is_empty() {
        return Ok(vec![notes.into()]);
    }
    let reminders = || agenda.store.reminders().unwrap_or_default();
    match slots.has("when") && reminders().iter().any(|it| broad.matches(&it.text)) {
        true => Ok(vec![ListReminders { query, ..Default::default() }.into()]),
        false => Err(Miss::Unsure),
    }
}
