//! Importing servers from other clients, and exporting them.

use std::path::{Path, PathBuf};

use jipsa_hub::exchange::{self, Client, Export, Found, Origin, Shape, Values};
use jipsa_hub::{Edit, Entry};
use jipsa_messages::{Kind, Problem, Report, message, problem};
use jipsa_store::file;
use serde_json::{Value, json};

use super::Proposal;
use crate::App;

pub enum Source {
    /// The usual places of these clients.
    Clients(Vec<Client>),
    File(PathBuf),
    Pasted(String),
}

/// What an import would do.
#[derive(Default)]
pub struct Imports {
    pub proposals: Vec<Proposal>,
    /// The names under which Jipsa has some of the servers already.
    pub present: Vec<String>,
    /// Why each of the other files and entries can't be imported.
    pub skipped: Vec<Report>,
}

impl App {
    /// Finds the servers in a source, and changes nothing. `name` renames a single one.
    pub fn find_servers(&self, source: &Source, name: Option<&str>) -> Result<Imports, Problem> {
        self.find_servers_amended(source, name, &json!({}))
    }

    /// The same, with a JSON merge patch applied to each.
    pub fn find_servers_amended(
        &self,
        source: &Source,
        name: Option<&str>,
        patch: &Value,
    ) -> Result<Imports, Problem> {
        let mut imports = Imports::default();
        let mut found = Vec::new();
        let environment = &self.setup.environment;
        match source {
            Source::Pasted(text) => found = self.read_servers(text, None)?,
            Source::File(path) => found = self.read_servers_file(&environment.cwd.join(path))?,
            Source::Clients(clients) => {
                let files =
                    |client: &Client| client.files(&environment.variables, &environment.cwd);
                for path in clients.iter().flat_map(files) {
                    match self.read_servers_file(&path) {
                        Ok(servers) => found.extend(servers),
                        Err(problem) => imports.skipped.push(problem.report(self.lang())),
                    }
                }
            }
        }
        match (name, found.as_mut_slice()) {
            (_, []) if imports.skipped.is_empty() => return Err(problem!(Invalid: "import_empty")),
            (Some(name), [(only, _)]) => name.clone_into(&mut only.name),
            (Some(_), many) => {
                return Err(problem!(Usage: "import_name_ambiguous", count = many.len()));
            }
            (None, _) => {}
        }

        let written = self.hub.settings().read()?.into_iter();
        let mut known: Vec<_> =
            written.map(|it| (it.parse().unwrap_or_default(), it.name)).collect();
        for (found, source) in found {
            match self.place(found, patch, &known) {
                Ok(Placed::Present(name)) => imports.present.push(name),
                Ok(Placed::New(proposal)) => {
                    known.push((proposal.entry.clone(), proposal.name.clone()));
                    imports.proposals.push(Proposal { source, ..*proposal });
                }
                Err(problem) => imports.skipped.push(problem.report(self.lang())),
            }
        }
        Ok(imports)
    }

    /// These servers, or all of them.
    pub fn export_servers(
        &self,
        names: &[String],
        shape: Shape,
        values: Values,
    ) -> Result<Export, Problem> {
        let settings = self.hub.settings();
        let written = match names {
            [] => settings.read()?,
            names => names.iter().map(|name| settings.get(name)).collect::<Result<_, _>>()?,
        };
        Ok(exchange::export(written, shape, values))
    }

    fn read_servers_file(&self, path: &Path) -> Result<Vec<(Found, Option<String>)>, Problem> {
        let text = file::read_text(path)?;
        let text =
            text.ok_or_else(|| problem!(NotFound: "import_file_missing", path = path.display()))?;
        self.read_servers(&text, Some(path))
    }

    /// Each with the file that it came from.
    fn read_servers(
        &self,
        text: &str,
        file: Option<&Path>,
    ) -> Result<Vec<(Found, Option<String>)>, Problem> {
        let source = file.map(|file| file.display().to_string());
        let label = source.clone().unwrap_or_else(|| message!("import_pasted").render(self.lang()));
        let (cwd, variables) = (&self.setup.environment.cwd, &self.setup.environment.variables);
        let found = exchange::read(text, &Origin { label, file, cwd, variables })?;
        Ok(found.into_iter().map(|found| (found, source.clone())).collect())
    }

    /// Never overwrites: a different server of the same name gets a number after it.
    fn place(
        &self,
        found: Found,
        patch: &Value,
        known: &[(Entry, String)],
    ) -> Result<Placed, Problem> {
        let Found { name: wanted, entry, unread, dropped } = found;
        let mut written = json!(entry?);
        Edit::new(patch.clone()).amend(&mut written);
        let entry = Entry::parse(&wanted, &written)?;
        let mut name = wanted.clone();
        for number in 2.. {
            match (known.iter().find(|(_, known)| *known == name), self.check_name(&name)) {
                (Some((old, _)), _) if exchange::is_same_server(old, &entry) => {
                    return Ok(Placed::Present(name));
                }
                (None, Ok(())) => break,
                (None, Err(problem)) if problem.kind() != Kind::Conflict => return Err(problem),
                _ => name = format!("{wanted}-{number}"),
            }
        }
        let mut proposal = Proposal { unread, dropped, ..self.proposal(&name, entry)? };
        proposal.warnings.extend(proposal.written().entry().err().map(|it| it.report(self.lang())));
        Ok(Placed::New(proposal.into()))
    }
}

enum Placed {
    Present(String),
    New(Box<Proposal>),
}
