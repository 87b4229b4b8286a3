//! Where a value's text came from, by which the gate judges where it may go.

use std::collections::BTreeSet;

use jipsa_hub::Tool;
use serde::{Deserialize, Serialize};

/// Who wrote a value. With no authors, it is the user's own words or a clean planner's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) authors: BTreeSet<Author>,
    /// The fields within the value that are handles.
    pub(crate) handles: BTreeSet<String>,
    /// Whether the value itself is a handle, or a list of them.
    pub(crate) is_handle: bool,
    /// Whether a model wrote it after reading its authors' text.
    pub(crate) composed: bool,
    /// Whether a model that had read their text chose it, or what led to it.
    #[serde(default)]
    pub(crate) chosen: bool,
    /// The files that it was read from.
    #[serde(default)]
    pub(crate) files: BTreeSet<String>,
    /// Whether what was read had been cut, annotated or cleared of secrets.
    #[serde(default)]
    pub(crate) inexact: bool,
    /// Whether it has its secrets in it, on its way back to its own server.
    #[serde(skip)]
    pub(crate) revealed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Author {
    /// A tool's full name, or a word such as `attachment`.
    pub(crate) name: String,
    /// The user's server that the tool belongs to.
    pub(crate) server: Option<String>,
}

impl Origin {
    /// Outside text that did not come straight from a tool.
    pub(crate) fn named(name: &str) -> Self {
        Self { authors: [Author { name: name.to_owned(), server: None }].into(), ..Self::default() }
    }

    /// The origin of a value made of several. A field is a handle only if it is one in all.
    pub(crate) fn merged<'a>(origins: impl IntoIterator<Item = &'a Self>) -> Self {
        let outside = origins.into_iter().filter(|origin| !origin.authors.is_empty()).cloned();
        let merge = |all: Self, next: Self| Self {
            authors: &all.authors | &next.authors,
            handles: &all.handles & &next.handles,
            is_handle: all.is_handle && next.is_handle,
            composed: all.composed || next.composed,
            chosen: all.chosen || next.chosen,
            files: &all.files | &next.files,
            inexact: all.inexact || next.inexact,
            revealed: all.revealed || next.revealed,
        };
        outside.reduce(merge).unwrap_or_default()
    }

    /// Whether none of it is from one of the user's servers.
    pub(crate) fn is_built_in(&self) -> bool {
        self.authors.iter().all(|author| author.server.is_none())
    }

    /// Whether outside text could have steered it, through a model or by being it.
    pub(crate) fn is_steered(&self) -> bool {
        !self.authors.is_empty() && (self.chosen || self.composed || !self.is_handle)
    }

    /// Whether all of it is from the server that `tool` belongs to.
    pub(crate) fn returns_to(&self, tool: &Tool) -> bool {
        let is_own = |author: &Author| author.server.as_ref() == Some(&tool.server);
        !tool.is_built_in() && !self.authors.is_empty() && self.authors.iter().all(is_own)
    }

    /// The authors whose text may not reach `tool` without a question.
    pub(crate) fn barred_from<'a>(&'a self, tool: &'a Tool) -> impl Iterator<Item = String> + 'a {
        let is_built_in = tool.is_built_in();
        let is_exempt = move |author: &Author| match &author.server {
            None => is_built_in && self.is_handle,
            Some(server) => !is_built_in && *server == tool.server,
        };
        let barred = self.authors.iter().filter(move |author| self.composed || !is_exempt(author));
        barred.map(|author| author.name.clone())
    }
}
