//! Rules, planner and executor.
//!
//! Only one step needs judgement: deciding what a sentence means. Rules do that where they are
//! sure, and a model does it otherwise. What follows is ordinary code, in which nothing that a
//! tool returns can choose the next tool.

mod bulk;
mod citation;
mod context;
mod event;
mod executor;
#[cfg(test)]
mod fuzz;
mod journal;
mod later;
mod meter;
mod order;
mod origin;
mod output;
mod plan;
mod planner;
mod reader;
mod record;
mod reference;
mod rehearsal;
mod routine;
mod rules;
mod scope;
mod stop;
mod transcript;
mod turn;
mod typing;
mod validate;
mod world;

pub use citation::ReplyPart;
pub use event::{Done, Event, Listener};
pub use later::{Agreement, Scheduled};
pub use order::{Attachment, Input, Order};
pub use plan::{Plan, Source, Step, Then};
pub use record::Status;
pub use rehearsal::Rehearsal;
pub use routine::Routine;
pub use rules::{Rules, Understood};
pub use transcript::{PastOrder, PastTurn};
pub use turn::Agent;
pub use world::World;
