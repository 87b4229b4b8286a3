//! A dry run stores nothing, but the next one of the same process may follow it up.

use jipsa_store::{ConversationId, StoredTurn};
use parking_lot::Mutex;

use crate::order::Input;
use crate::record::Record;

/// The latest dry run of a conversation that planned something, and any talk since.
#[derive(Default)]
pub struct Rehearsal(Mutex<Vec<(ConversationId, Record)>>);

impl Rehearsal {
    /// Adds the dry runs that a turn follows to those of its conversation that are stored.
    pub(crate) fn recall(&self, input: &Input, earlier: &mut Vec<StoredTurn<Record>>) {
        let mut turns = self.0.lock();
        turns.retain(|(id, _)| input.dry_run && input.conversation == Some(*id));
        let numbers = earlier.last().map_or(0, |turn| turn.number) + 1..;
        let turns = numbers.zip(turns.iter().map(|(_, record)| record.clone()));
        earlier.extend(turns.map(|(number, record)| StoredTurn { number, record }));
    }

    pub(crate) fn note(&self, input: &Input, record: &Record) {
        if let Some(id) = input.conversation.filter(|_| input.dry_run) {
            let mut turns = self.0.lock();
            turns.retain(|(_, earlier)| record.is_talk && !earlier.is_talk);
            turns.push((id, record.clone()));
        }
    }
}
