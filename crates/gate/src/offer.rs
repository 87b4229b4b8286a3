//! Which tools a planner may be shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures::future::join_all;
use jipsa_hub::{Server, Tool};
use jipsa_messages::{Problem, problem};
use jipsa_store::Permission;

use crate::Gate;

/// The servers that a turn may use.
#[derive(Debug, Clone, Default)]
pub enum Selection {
    #[default]
    All,
    Only(Vec<String>),
}

impl Selection {
    pub fn includes(&self, server: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(names) => names.iter().any(|name| name == server),
        }
    }
}

/// The tools of some servers, without those that the user denied.
#[derive(Debug, Default)]
pub struct Offer {
    pub tools: Vec<Tool>,
    /// The tools that are new or changed since the user last accepted their server's list.
    pub unaccepted: BTreeSet<String>,
    pub denied: BTreeSet<String>,
    /// What each toolbox has to tell a planner of its tools.
    pub hints: BTreeMap<String, &'static str>,
    /// The servers that could not be listed, and why.
    pub failures: Vec<(String, Problem)>,
    /// About lists that are not whole, and permissions that name no tool of their server.
    pub warnings: Vec<Problem>,
}

impl Gate {
    /// The tools of the selected servers, from their cached lists where there are any.
    pub async fn offer(&self, selection: &Selection) -> Result<Offer, Problem> {
        let servers = self.select(selection)?;
        let listings = join_all(servers.iter().map(|server| server.tools())).await;
        self.collect(&servers, listings)
    }

    /// Like [`Self::offer`], but asks every server afresh, even one that failed before.
    pub async fn refresh(&self, selection: &Selection) -> Result<Offer, Problem> {
        let servers = self.select(selection)?;
        let listings = join_all(servers.iter().map(|server| server.live_tools())).await;
        self.collect(&servers, listings)
    }

    /// Asks each server afresh whose list lacks one of these tools, and brings `offer` up to date.
    pub async fn look_again<'a>(
        &self,
        offer: &mut Offer,
        selection: &Selection,
        tools: impl Iterator<Item = &'a str>,
    ) -> Result<(), Problem> {
        let is_listed = |name: &str| offer.tools.iter().any(|tool| tool.name == name);
        let lacking = tools.filter(|name| !is_listed(name) && !offer.denied.contains(*name));
        let servers = self.select(&self.narrow(selection, lacking)?)?;
        if !servers.is_empty() {
            join_all(servers.iter().map(|server| server.live_tools())).await;
            *offer = self.offer(selection).await?;
        }
        Ok(())
    }

    /// Whether each of these tools would belong to a selected server.
    pub fn has_all<'a>(
        &self,
        selection: &Selection,
        mut tools: impl Iterator<Item = &'a str>,
    ) -> Result<bool, Problem> {
        self.select(selection)?;
        Ok(tools.all(|tool| {
            self.hub.server_of(tool).is_some_and(|server| selection.includes(server.name()))
        }))
    }

    /// The servers, among those selected, that have these tools. No other needs listing for them.
    pub fn narrow<'a>(
        &self,
        selection: &Selection,
        tools: impl Iterator<Item = &'a str>,
    ) -> Result<Selection, Problem> {
        self.select(selection)?;
        let servers = tools.filter_map(|tool| Some(self.hub.server_of(tool)?.name().to_owned()));
        Ok(Selection::Only(servers.filter(|server| selection.includes(server)).collect()))
    }

    /// Takes a server's descriptions, as they were last listed, for the user's own words.
    pub async fn accept(&self, server: &str) -> Result<(), Problem> {
        for server in self.select(&Selection::Only(vec![server.to_owned()]))? {
            if !server.is_built_in() {
                // Asking again could bring descriptions that the user has not read.
                let tools = match server.known_tools() {
                    Some(known) => known?,
                    None => server.tools().await?,
                };
                self.store.pin(server.name(), &fingerprints(&tools))?;
            }
        }
        Ok(())
    }

    /// What the user has accepted of a server. Its first listing is accepted as it comes.
    pub(crate) fn pins(
        &self,
        server: &Server,
        tools: &[Tool],
    ) -> Result<Option<BTreeMap<String, String>>, Problem> {
        if server.is_built_in() {
            return Ok(None);
        }
        // What was granted to one host or program doesn't pass to the next of that name.
        server.if_moved(|| self.store.revoke(server.name(), None).map(drop))?;
        if let Some(pins) = self.store.pins(server.name())? {
            return Ok(Some(pins));
        }
        self.store.pin(server.name(), &fingerprints(tools)).map(|()| None)
    }

    fn select(&self, selection: &Selection) -> Result<Vec<Arc<Server>>, Problem> {
        let mut servers = self.hub.servers();
        let known: Vec<&str> = servers.iter().map(|server| server.name()).collect();
        if let Selection::Only(names) = selection
            && let Some(name) = names.iter().find(|name| !known.contains(&name.as_str()))
        {
            return Err(
                problem!(UnknownServer: "unknown_server", server = name, known = known.join(", ")),
            );
        }
        servers.retain(|server| selection.includes(server.name()));
        Ok(servers)
    }

    fn collect(
        &self,
        servers: &[Arc<Server>],
        listings: Vec<Result<Vec<Tool>, Problem>>,
    ) -> Result<Offer, Problem> {
        let mut offer = Offer::default();
        for (server, listing) in servers.iter().zip(listings) {
            let mut tools = match listing {
                Ok(tools) => tools,
                Err(problem) => {
                    offer.failures.push((server.name().to_owned(), problem));
                    continue;
                }
            };
            let pins = self.pins(server, &tools)?;
            offer.warnings.extend(server.warnings());
            offer.hints.extend(server.hint().map(|hint| (server.name().to_owned(), hint)));
            let permissions = server.standing().permissions;
            let is_denied =
                |tool: &mut Tool| permissions.of(tool.own_name()) == Some(Permission::Deny);
            offer.denied.extend(tools.extract_if(.., is_denied).map(|tool| tool.name));
            if let Some(pins) = pins {
                let differs = |tool: &&Tool| {
                    !tool.is_of_library() && pins.get(tool.own_name()) != Some(&tool.fingerprint())
                };
                offer.unaccepted.extend(tools.iter().filter(differs).map(|tool| tool.name.clone()));
            }
            offer.tools.append(&mut tools);
        }
        Ok(offer)
    }
}

fn fingerprints(tools: &[Tool]) -> BTreeMap<String, String> {
    tools.iter().map(|tool| (tool.own_name().to_owned(), tool.fingerprint())).collect()
}
