//! One service a home, and how other processes find it.

use std::fs::{File, TryLockError};

use jipsa_messages::{Problem, problem};
use jipsa_store::{Home, file};
use serde::{Deserialize, Serialize};

pub const DEFAULT_PORT: u16 = 7724;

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
        let _turn = file::lock(&home.data("service.json"))?;
        Ok(if try_lock(home)?.is_some() { None } else { published(home)? })
    }
}

impl Claim {
    /// Claims the home, and publishes the address that `bind` then gives.
    pub fn take<T>(
        home: &Home,
        bind: impl FnOnce() -> Result<(T, Address), Problem>,
    ) -> Result<(Self, T, Address), Problem> {
        // Nobody may see the claim without its address, or take a look at it for a claim.
        let _turn = file::lock(&home.data("service.json"))?;
        let Some(lock) = try_lock(home)? else {
            let url = published(home)?.map(|address| address.url).unwrap_or_default();
            return Err(problem!("service_running", url = url));
        };
        let (bound, address) = bind()?;
        file::write(&home.data("service.json"), serde_json::json!(address).to_string().as_bytes())?;
        Ok((Self { _lock: lock }, bound, address))
    }
}

fn try_lock(home: &Home) -> Result<Option<File>, Problem> {
    let path = home.data("service.lock");
    let lock = File::create(&path).map_err(|cause| file::unwritable(&path, cause))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(file::unwritable(&path, cause)),
    }
}

fn published(home: &Home) -> Result<Option<Address>, Problem> {
    let text = file::read_text(&home.data("service.json"))?;
    Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
}
