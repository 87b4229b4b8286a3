//! One service a home, and how other processes find it.

use std::fs::File;

use jipsa_messages::{Problem, problem};
use jipsa_store::Home;
use serde::{Deserialize, Serialize};

use super::post::Post;

pub const DEFAULT_PORT: u16 = 7724;
const POST: &str = "service";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Address {
    pub url: String,
    pub mcp_url: String,
}

/// The right to be a home's service. The system takes it back however the process ends.
pub struct Claim {
    _lock: File,
}

impl Address {
    pub fn of_port(port: u16) -> Self {
        let url = format!("http://127.0.0.1:{port}");
        Self { mcp_url: format!("{url}/mcp"), url }
    }

    /// That of this home's service, if one is running.
    pub fn running(home: &Home) -> Result<Option<Self>, Problem> {
        Ok(Post::look(home, POST)?.holder())
    }
}

impl Claim {
    /// Claims the home, and publishes the address that `bind` then gives.
    pub fn take<T>(
        home: &Home,
        bind: impl FnOnce() -> Result<(T, Address), Problem>,
    ) -> Result<(Self, T, Address), Problem> {
        let vacancy = match Post::look(home, POST)? {
            Post::Vacant(vacancy) => vacancy,
            held => {
                let url = held.holder().map(|address: Address| address.url).unwrap_or_default();
                return Err(problem!(Conflict: "service_running", url = url));
            }
        };
        let (bound, address) = bind()?;
        Ok((Self { _lock: vacancy.fill(&address)? }, bound, address))
    }
}
