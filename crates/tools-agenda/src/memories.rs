//! How memories are shown to the user, and told to the model.

use jiff::tz::TimeZone;
use jipsa_messages::{Lang, message};
use jipsa_secrets::conceal;
use jipsa_store::{Memory, Store};
use jipsa_toolbox::{Action, Item, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tools::forget::Forget;

/// The bytes of memories that a model is told. The oldest are left out.
const BUDGET: usize = 4_000;

/// A memory, as a result holds it.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Fact {
    #[schemars(transform = handle)]
    pub(crate) id: i64,
    pub(crate) text: String,
    /// The day on which it was said.
    pub(crate) date: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Facts {
    pub(crate) memories: Vec<Fact>,
}

impl Fact {
    pub(crate) fn concealed(&self) -> Self {
        Self { text: conceal(&self.text, "").into_owned(), ..self.clone() }
    }

    /// Its row, with the button that forgets it.
    pub(crate) fn item(&self, lang: Lang) -> Item {
        let forget = Forget { id: self.id, others: Vec::new() };
        Item {
            title: self.text.clone(),
            detail: Some(self.date.clone()),
            actions: vec![Action::new(message!("agenda_forget").render(lang), forget)],
            ..Item::default()
        }
    }
}

impl From<Memory> for Fact {
    fn from(Memory { id, text, at }: Memory) -> Self {
        Self { id, text, date: TimeZone::system().to_datetime(at).date().to_string() }
    }
}

impl Facts {
    pub(crate) fn of(memories: Vec<Memory>) -> Self {
        Self { memories: memories.into_iter().map(Fact::from).collect() }
    }

    pub(crate) fn concealed(&self) -> Option<Self> {
        let memories: Vec<_> = self.memories.iter().map(Fact::concealed).collect();
        (memories != self.memories).then_some(Self { memories })
    }
}

/// What a model is told. Notes and reminders are no part of it, since they may hold outside text.
pub fn briefing(store: &Store) -> Option<String> {
    let mut told = String::new();
    for memory in store.memories().ok()? {
        let Fact { text, date, .. } = Fact::from(memory).concealed();
        let line = format!("- {date}: {}\n", text.replace(char::is_control, " "));
        if told.len() + line.len() > BUDGET {
            break;
        }
        told += &line;
    }
    let heading = "The user has asked you to remember these, the newest first. Use them where they \
                   bear on the request. *** stands for a secret that only the user may see.";
    (!told.is_empty()).then(|| format!("{heading}\n{told}"))
}
