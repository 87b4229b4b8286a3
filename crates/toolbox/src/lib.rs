//! What a built-in tool is, and an MCP server made of several.
//!
//! A tool is defined once, as the type of its arguments: that type gives the input schema, its doc
//! comment the description, and its [`Tool`] implementation the rest.

mod call;
mod check;
mod done;
mod intent;
mod link;
mod schema;
mod server;
mod toolbox;
mod view;

use jipsa_messages::{Message, Problem};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use call::{Call, TurnId};
pub use check::{Check, Health, Reach, Verdict};
pub use done::{Declared, Done, Fidelity};
pub use intent::{
    Calls, Context, Fallback, Finding, Intent, Memo, Miss, Planned, Question, variant,
};
pub use link::{typed_address, web_address};
pub use schema::{GUESS, HANDLE, guess, handle};
pub use server::{META_CALL, META_CONCEALED, META_DECLARED, META_PROBLEM, failure};
pub use toolbox::{Builder, Definition, Toolbox};
pub use view::{
    Action, Choice, FileCard, Item, Link, Part, Picture, Seen, SeenCall, Thing, ToolCall,
    VideoCard, View,
};

/// The arguments of a built-in tool.
///
/// The first paragraph of the type's doc comment is all that Jipsa's own planner reads.
pub trait Tool: DeserializeOwned + JsonSchema + 'static {
    const NAME: &'static str;
    const EFFECTS: &'static [Effect];
    /// Whether it can lose something of the user's.
    const DESTRUCTIVE: bool = false;
    /// Whether it can reach beyond this computer, itself or through what it opens. Another agent's
    /// client decides by this whether to ask its user.
    const OPEN_WORLD: bool = !matches!(Self::EFFECTS, [Effect::Read | Effect::PrivateRead]);
    /// The intents of its toolbox's [patterns](Builder::rules) that lead to it.
    const INTENTS: &'static [Intent<Self::Host>] = &[];

    /// What the tools of one toolbox share.
    type Host: Send + Sync + 'static;
    type Output: Serialize + JsonSchema;

    /// Why the user must agree to this very call, whoever planned it.
    fn caution(&self, _host: &Self::Host) -> Option<Message> {
        None
    }

    /// Does the work, on a thread that may block.
    fn run(self, host: &Self::Host, call: &Call) -> Result<Done<Self::Output>, Problem>;

    /// The result as a model or another agent gets it, if it holds a secret.
    fn concealed(_output: &Self::Output, _call: &Call) -> Option<Done<Self::Output>> {
        None
    }
}

/// What is at stake in a call of a built-in. The gate decides by this when the user is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Reads from this computer.
    Read,
    /// Reads what the user has not chosen to share, such as the clipboard or the screen.
    PrivateRead,
    /// Reads from a service, which learns what was asked.
    OutsideRead,
    /// Reads from any address, whose owner learns whatever the caller wrote into it.
    Visit,
    Action,
    /// Sends a file of the user's to a service.
    Upload,
    /// Costs the user money.
    Spend,
    /// Has the user's model write for it, which counts among a turn's model calls.
    AskModel,
    /// Changes what the user keeps.
    Change,
    /// Keeps words that the model is told from then on, as the user's own.
    Brief,
    /// Can switch the computer off, so its caution is put even to one who spelled the call out.
    Power,
}

impl Effect {
    pub fn is_read(self) -> bool {
        matches!(self, Self::Read | Self::PrivateRead | Self::OutsideRead | Self::Visit)
    }
}

/// Declares a toolbox's modules, one a tool, and a `builder` that has them all in this order.
#[macro_export]
macro_rules! tools {
    ($host:ty => $($module:ident::$tool:ident),* $(,)?) => {
        $(pub(crate) mod $module;)*

        pub(crate) fn builder(
            name: &'static str,
            host: std::sync::Arc<$host>,
        ) -> $crate::Builder<$host> {
            $crate::Toolbox::builder(name, host)$(.tool::<$module::$tool>())*
        }
    };
}

/// An optional argument. Models write an empty text for one that they mean to leave out.
pub fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
