use jipsa_language::Slots;
use jipsa_messages::{Lang, Message, Problem, message, problem};
use jipsa_store::Memory;
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bring_back::removed;
use super::list_memories::ListMemories;
use super::remember::Remember;
use crate::memories::{Fact, Facts};
use crate::query::Query;
use crate::sentences::answers::{Errand, ask_which};
use crate::sentences::pointer::Pointer;
use crate::sentences::{before, is_name, results, split_ids};
use crate::{Agenda, ids};

/// Erases a memory, and any `others`.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Forget {
    pub(crate) id: i64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) others: Vec<i64>,
}

impl Tool for Forget {
    const NAME: &'static str = "forget";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const DESTRUCTIVE: bool = true;
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("forget", forget)];
    type Host = Agenda;
    type Output = Facts;

    fn caution(&self, _: &Agenda) -> Option<Message> {
        let count = self.others.len() + 1;
        (count > 3).then(|| message!("why_forgets_many", count = count))
    }

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Facts>, Problem> {
        let memories = agenda.store.forget(&ids(self.id, &self.others))?;
        if memories.is_empty() {
            return Err(problem!(NotFound: "memory_unknown", id = self.id));
        }
        Ok(told(Facts::of(memories), call.lang))
    }

    fn concealed(facts: &Facts, call: &Call) -> Option<Done<Facts>> {
        Some(told(facts.concealed()?, call.lang))
    }
}

/// The store keeps nothing of them, so the button says the words anew.
fn told(facts: Facts, lang: Lang) -> Done<Facts> {
    let item =
        |Fact { text, .. }: &Fact| removed(text.clone(), Remember { text: text.clone() }, lang);
    let all = &facts.memories;
    let lines = all.iter().map(|it| message!("memory_forgotten", text = it.text).render(lang));
    let parts = crate::told(lines, all.iter().map(item).collect(), lang);
    Done::new(facts, parts)
}

/// `[unsaid]` marks a verb such as "delete", which is about memories only right after they are shown.
fn forget(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let earlier = before(&[Forget::NAME], context);
    let listed = results::<ListMemories>(&earlier).flat_map(|it| it.memories);
    let shown: Vec<_> = listed.chain(results::<Remember>(context)).map(|it| it.id).collect();
    if slots.has("unsaid") && (shown.is_empty() || context.question.is_some()) {
        return Err(Miss::Unsure);
    }
    let all = agenda.store.memories().map_err(Miss::Telling)?;
    let words = slots.get("which").unwrap_or_default();
    let found = match Pointer::read(words, context) {
        _ if slots.has("all") && all.is_empty() => {
            return Ok(vec![ListMemories { query: None }.into()]);
        }
        _ if slots.has("all") => all.iter().map(|it| it.id).collect(),
        // "Forget it" after an answer only drops the subject.
        Some(Pointer::It) if context.last::<Remember>().is_none() && !slots.has("unsaid") => vec![],
        Some(pointer) => pointer.pick(&shown),
        None if Query::new(words).is_empty() => Vec::new(),
        None => match &Query::broad(words).best(all, |memory| &memory.text)[..] {
            [] if slots.has("unsaid") || !is_name(words, context) => return Err(Miss::Unsure),
            // The search says that there is none.
            [] => return Ok(vec![ListMemories { query: Some(words.into()) }.into()]),
            [only] if Query::new(words).matches(&only.text) => vec![only.id],
            [Memory { id, text, .. }] => {
                let call = Forget { id: *id, others: Vec::new() };
                return Err(Miss::Near(
                    vec![call.into()],
                    message!("memory_offer_forget", text = text),
                ));
            }
            several => {
                return Err(ask_which(several.iter().map(|Memory { id, text, .. }| {
                    (text.clone(), Errand::Forget(Forget { id: *id, others: Vec::new() }))
                })));
            }
        },
    };
    let (id, others) = split_ids(found).ok_or(Miss::Unsure)?;
    Ok(vec![Forget { id, others }.into()])
}
