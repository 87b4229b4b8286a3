//! Turns typed functions into an MCP server.
//!
//! A tool is defined once, as the type of its arguments: that type gives the input schema, its doc
//! comment the description, and its [`Tool`] implementation the rest.

mod call;
mod schema;
mod server;

use jipsa_messages::{Message, Problem};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use call::{Call, Done};
pub use schema::{HANDLE, handle};
pub use server::{Builder, Definition, Toolbox, failure};

/// The key in a request's `_meta` that names the language for the result's text.
pub const META_LANG: &str = "jipsa/lang";
/// The key in a failed result's `_meta` that holds the [`Problem`]. It can't go into the
/// structured content, which clients check against the output schema.
pub const META_PROBLEM: &str = "jipsa/problem";
/// The key in a result's `_meta` that holds the same result with its secrets hidden.
pub const META_CONCEALED: &str = "jipsa/concealed";

/// The arguments of a built-in tool.
///
/// The first paragraph of the type's doc comment is all that Jipsa's own planner reads.
pub trait Tool: DeserializeOwned + JsonSchema + 'static {
    const NAME: &'static str;
    const EFFECT: Effect;
    /// Whether it can lose something of the user's.
    const DESTRUCTIVE: bool = false;
    /// Whether it can reach beyond this computer, itself or through what it opens. Another agent's
    /// client decides by this whether to ask its user.
    const OPEN_WORLD: bool = !matches!(Self::EFFECT, Effect::Read);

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

/// What a built-in tool does to the world, which decides when the user is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Reads from this computer.
    Read,
    /// Reads from a service, which learns what was asked.
    OutsideRead,
    Action,
    /// Costs the user money.
    Spend,
}

/// An optional argument. Models write an empty text for one that they mean to leave out.
pub fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
