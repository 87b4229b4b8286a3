use std::collections::BTreeMap;

use jipsa_messages::{Cure, Problem};
use rusqlite::{OptionalExtension, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::database::{Json, now};
use crate::{Store, file};

/// A lasting answer to a question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Grant {
    pub server: String,
    #[serde(flatten)]
    pub scope: Scope,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Scope {
    /// The server's allowed tools run even in an exposed plan.
    Trust,
    /// The tool runs without a question, for as long as its fingerprint stays the same.
    Tool { tool: String, fingerprint: String },
    /// The tool may be given text that came from `source`.
    Flow { tool: String, fingerprint: String, source: String },
}

impl Scope {
    /// The tool that it is about, with that tool's fingerprint when it was granted.
    pub fn tool(&self) -> Option<(&str, &str)> {
        let (tool, _, fingerprint) = self.columns();
        (!tool.is_empty()).then_some((tool, fingerprint))
    }

    /// Its tool, source and fingerprint, as they are stored.
    fn columns(&self) -> (&str, &str, &str) {
        match self {
            Self::Trust => ("", "", ""),
            Self::Tool { tool, fingerprint } => (tool, "", fingerprint),
            Self::Flow { tool, fingerprint, source } => (tool, source, fingerprint),
        }
    }
}

impl Store {
    pub fn grants(&self) -> Result<Vec<Grant>, Problem> {
        self.read(|db| {
            db.prepare("SELECT server, tool, source, fingerprint FROM grants ORDER BY 1, 2, 3")?
                .query_map([], |row| {
                    let (tool, source): (String, String) = (row.get(1)?, row.get(2)?);
                    let scope = match (tool.is_empty(), source.is_empty()) {
                        (true, _) => Scope::Trust,
                        (false, true) => Scope::Tool { tool, fingerprint: row.get(3)? },
                        (false, false) => Scope::Flow { tool, fingerprint: row.get(3)?, source },
                    };
                    Ok(Grant { server: row.get(0)?, scope })
                })?
                .collect()
        })
    }

    pub fn grant(&self, grant: &Grant) -> Result<(), Problem> {
        let (tool, source, fingerprint) = grant.scope.columns();
        self.with(|db| {
            let row = params![grant.server, tool, source, fingerprint, now()];
            db.execute("INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, ?)", row).map(drop)
        })
    }

    pub fn revoke_one(&self, grant: &Grant) -> Result<(), Problem> {
        let (tool, source, _) = grant.scope.columns();
        self.read(|db| {
            let statement = "DELETE FROM grants WHERE server = ? AND tool = ? AND source = ?";
            db.execute(statement, [&grant.server, tool, source]).map(drop)
        })
    }

    /// Removes the grants of one tool, or all of a server's, and counts them.
    pub fn revoke(&self, server: &str, tool: Option<&str>) -> Result<usize, Problem> {
        self.read(|db| {
            let statement = "DELETE FROM grants WHERE server = ?1 AND (?2 IS NULL OR tool = ?2)";
            db.execute(statement, params![server, tool])
        })
    }

    /// The fingerprints of a server's tools as first listed or last accepted, by tool name.
    pub fn pins(&self, server: &str) -> Result<Option<BTreeMap<String, String>>, Problem> {
        let select = "SELECT CAST(fingerprints AS BLOB) FROM pins WHERE server = ?";
        let json: Option<Vec<u8>> =
            self.read(|db| db.query_row(select, [server], |row| row.get(0)).optional())?;
        json.map(|json| serde_json::from_slice(&json)).transpose().map_err(|cause| {
            file::illegible(server, cause.into())
                .with_cure(Cure::AcceptTools { server: server.into() })
        })
    }

    pub fn unpin(&self, server: &str) -> Result<(), Problem> {
        self.read(|db| db.execute("DELETE FROM pins WHERE server = ?", [server]).map(drop))
    }

    pub fn pin(&self, server: &str, pins: &BTreeMap<String, String>) -> Result<(), Problem> {
        self.with(|db| {
            db.execute("INSERT OR REPLACE INTO pins VALUES (?, ?)", params![server, Json(pins)])
                .map(drop)
        })
    }
}
