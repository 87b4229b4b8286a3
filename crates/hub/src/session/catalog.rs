//! A server's list of tools.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rmcp::model::{SubscriptionFilter, Tool};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{BRIEFLY, Generation, Library, Session};
use crate::fault::Fault;

const MOST_PAGES: usize = 100;

pub(crate) struct Catalog {
    pub(crate) tools: Vec<Tool>,
    pub(crate) library: Vec<Library>,
    /// The names of the tools that were left out for being malformed.
    pub(crate) malformed: Vec<String>,
    /// The list goes on beyond these.
    pub(crate) is_partial: bool,
}

impl Catalog {
    /// The server's own tools, and those of its library.
    pub(crate) fn all_tools(&self) -> Vec<Tool> {
        self.tools.iter().cloned().chain(self.library.iter().map(|it| it.tool())).collect()
    }
}

/// The pages of a list, put together.
#[derive(Default)]
pub(super) struct Pages {
    pub(super) items: Vec<Value>,
    /// A later page was refused, or there were too many.
    pub(super) is_partial: bool,
}

impl Session {
    /// Asks each time, since many servers change their tools without a word.
    pub(crate) async fn catalog(&self) -> Result<Catalog, Fault> {
        let mut kept = self.library.lock().await;
        self.was_called.store(false, Ordering::Relaxed);
        let has_changed = self.desk.tools_changed.swap(false, Ordering::Relaxed);
        let library = match kept.take().filter(|_| !has_changed) {
            Some(library) => library,
            None => self.library().await,
        };
        self.list_tools(kept.insert(library).clone()).await
    }

    /// Whether a change was announced since its tools were listed, or a call may have made one.
    pub(crate) fn may_have_other_tools(&self) -> bool {
        let signs = [&self.desk.tools_changed, &self.was_called];
        signs.iter().any(|it| it.load(Ordering::Relaxed)) && !self.peer.is_transport_closed()
    }

    /// In the newer generation, changes are announced only to those who ask.
    pub(crate) async fn subscribe(&self) {
        let announces = self.info().and_then(|info| info.capabilities.tools.as_ref()?.list_changed);
        if self.desk.generation == Generation::Old || announces != Some(true) {
            return;
        }
        let mut filter = SubscriptionFilter::default();
        filter.tools_list_changed = Some(true);
        let Ok(Ok(mut notices)) = timeout(BRIEFLY, self.peer.listen(filter)).await else { return };
        let desk = Arc::downgrade(&self.desk);
        tokio::spawn(async move {
            while let (Ok(Some(_)), Some(desk)) = (notices.next().await, desk.upgrade()) {
                desk.tools_changed.store(true, Ordering::Relaxed);
            }
        });
    }

    async fn list_tools(&self, library: Vec<Library>) -> Result<Catalog, Fault> {
        let offers = self.info().map(|info| info.capabilities.clone()).unwrap_or_default();
        let declares_others = offers.resources.is_some() || offers.prompts.is_some();
        // A server that declares nothing at all is asked anyway.
        let pages = match offers.tools.is_some() || !declares_others {
            true => self.pages("tools/list", "tools").await?,
            false => Pages::default(),
        };
        let is_partial = pages.is_partial;
        let mut catalog = Catalog { tools: Vec::new(), library, malformed: Vec::new(), is_partial };
        let mut names = BTreeSet::new();
        let is_usable = |tool: &Tool| !tool.name.is_empty() && Library::named(&tool.name).is_none();
        for item in pages.items {
            match Tool::deserialize(&item).ok().filter(is_usable) {
                Some(tool) if names.insert(tool.name.clone()) => catalog.tools.push(tool),
                Some(_) => {}
                None => catalog.malformed.push(item["name"].as_str().unwrap_or("?").to_owned()),
            }
        }
        Ok(catalog)
    }

    /// Follows the cursors for as long as they lead somewhere new, and the server follows them.
    pub(super) async fn pages(&self, method: &str, key: &str) -> Result<Pages, Fault> {
        let mut pages = Pages::default();
        let (mut params, mut cursors) = (json!({}), BTreeSet::new());
        for _ in 0..MOST_PAGES {
            let page = match self.request(method, params).await {
                Err(Fault::Answered(_)) if !pages.items.is_empty() => break,
                page => page?,
            };
            let items = match &page[key] {
                Value::Array(items) => items.as_slice(),
                Value::Null => &[],
                _ => return Err(Fault::Unintelligible(format!("`{key}` is not a list"))),
            };
            let is_repeated = !items.is_empty() && pages.items.ends_with(items);
            if !is_repeated {
                pages.items.extend_from_slice(items);
            }
            match page["nextCursor"].as_str() {
                Some(cursor) if !is_repeated && cursors.insert(cursor.to_owned()) => {
                    params = json!({"cursor": cursor});
                }
                _ => return Ok(pages),
            }
        }
        Ok(Pages { is_partial: true, ..pages })
    }
}
