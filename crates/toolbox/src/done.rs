use serde::{Deserialize, Serialize};

use crate::{Part, Thing};

/// What a tool gives back: data for programs, and parts for people.
#[derive(Debug)]
pub struct Done<T> {
    pub data: T,
    pub declared: Declared,
}

/// What a built-in says of its result, so that nobody has to guess it from the data.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Declared {
    pub parts: Vec<Part>,
    pub fidelity: Fidelity,
    /// The requests that it made of the user's model.
    pub model_calls: u32,
}

/// How a result's text stands to the text that it is from. Only an exact one may be stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fidelity {
    #[default]
    Exact,
    /// It is a passage, or has marks that the original lacks.
    Altered,
    /// All of it was wanted, and it is longer than the call's room.
    Cut,
}

impl<T> Done<T> {
    pub fn new(data: T, parts: impl IntoIterator<Item = Part>) -> Self {
        let parts = parts.into_iter().collect();
        Self { data, declared: Declared { parts, ..Declared::default() } }
    }

    pub fn about(mut self, thing: Thing) -> Self {
        if let Some(first) = self.declared.parts.first_mut() {
            first.about = Some(thing);
        }
        self
    }

    pub fn with_fidelity(mut self, fidelity: Fidelity) -> Self {
        self.declared.fidelity = fidelity;
        self
    }
}
