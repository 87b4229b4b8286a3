//! What a conversation gets of a turn whose process dies.

use jipsa_messages::{Lang, problem};
use jipsa_store::{Begun, Store};

use crate::order::Input;
use crate::record::{Piece, Record};

/// What keeps it from being stored is told when the turn ends.
pub(crate) struct Journal<'a> {
    store: &'a Store,
    lang: Lang,
    pub(crate) begun: Option<Begun>,
}

impl<'a> Journal<'a> {
    pub(crate) fn begin(store: &'a Store, input: &Input, record: &Record) -> Self {
        let (conversation, lang) = (input.conversation.filter(|_| !input.dry_run), input.lang);
        let begin = |id| store.begin_turn(id, &interrupted(record, lang)).ok();
        Self { store, lang, begun: conversation.and_then(begin) }
    }

    /// Notes the steps so far, so that the user can see what trying again would repeat.
    pub(crate) fn advance(&self, record: &Record) {
        if let Some(begun) = &self.begun {
            self.store.advance_turn(begun, &interrupted(record, self.lang)).ok();
        }
    }
}

fn interrupted(record: &Record, lang: Lang) -> Record {
    let actions = record.ran.iter().enumerate().filter(|(_, ran)| ran.is_action);
    let pieces = actions.map(|(at, _)| Piece::Result(at)).collect();
    let mut record = Record { pieces, ..record.clone() };
    record.add_problem(&problem!("turn_interrupted"), lang);
    record.reply = record.text();
    record
}
