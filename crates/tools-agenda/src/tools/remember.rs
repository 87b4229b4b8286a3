use jipsa_language::Slots;
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::memories::Fact;
use crate::sentences::{check_end, offered_if_hinted, own_words};
use crate::{Agenda, kept};

/// Keeps a fact in the user's own words, when they ask. You are told it from then on.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remember {
    #[schemars(length(max = 1000))]
    pub(crate) text: String,
}

impl Tool for Remember {
    const NAME: &'static str = "remember";
    const EFFECTS: &[Effect] = &[Effect::Brief];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("remember", remember)];
    type Host = Agenda;
    type Output = Fact;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Fact>, Problem> {
        Ok(told(agenda.store.remember(kept(&self.text)?, call.now)?.into(), call.lang))
    }

    fn concealed(fact: &Fact, call: &Call) -> Option<Done<Fact>> {
        Some(fact.concealed()).filter(|it| it != fact).map(|it| told(it, call.lang))
    }
}

fn told(fact: Fact, lang: Lang) -> Done<Fact> {
    let line = message!("memory_kept", text = fact.text).render(lang);
    let parts = crate::told([line], vec![fact.item(lang)], lang);
    Done::new(fact, parts)
}

fn remember(slots: &Slots<'_>, _: &Agenda, context: &Context<'_>) -> Calls {
    check_end(slots, "text", context)?;
    let Some(text) = slots.get("text") else {
        return Err(Miss::ask("memory_text", message!("memory_ask_text"), &true));
    };
    let text = own_words(text, context)?;
    let words = context.sentence.part(text);
    if words.is("agenda-no-fact") || slots.has("stated") && !words.contains("agenda-stating") {
        return Err(Miss::Unsure);
    }
    let call = Remember { text: format!("{text}{}", slots.get("add").unwrap_or_default()) };
    offered_if_hinted(slots, vec![call.into()], message!("memory_offer"))
}
