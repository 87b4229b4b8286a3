use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use futures::FutureExt;
use futures::future::BoxFuture;
use jipsa_agent::World;
use jipsa_hub::{Arguments, ToolResult};
use jipsa_messages::{Problem, problem};
use jipsa_models::Model;
use jipsa_toolbox::{Part, Thing};
use jipsa_tools_desktop::{Catalog, Host, Lookup};
use jipsa_tools_files::FindFiles;
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::meanings::Meanings;

/// This computer, as one turn sees it. Each part is looked at when first needed, and only once.
pub(crate) struct Surroundings<'a> {
    app: &'a App,
    no_model: bool,
    catalog: OnceLock<Catalog>,
    meanings: OnceLock<Option<Mutex<Meanings>>>,
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(app: &'a App, no_model: bool) -> Self {
        Self { app, no_model, catalog: OnceLock::new(), meanings: OnceLock::new() }
    }

    fn desktop(&self) -> Result<&Host, Problem> {
        self.app.desktop.as_deref().ok_or(problem!("desktop_unsupported"))
    }
}

impl World for Surroundings<'_> {
    fn model(&self) -> Result<Option<Arc<dyn Model>>, Problem> {
        let client = if self.no_model { None } else { self.app.setup.model()? };
        Ok(client.map(|client| client as _))
    }

    fn closeness(&self, query: &str, texts: &[String]) -> Option<Vec<f32>> {
        let meanings = self.meanings.get_or_init(|| Meanings::open(self.app).map(Mutex::new));
        let closeness = meanings.as_ref()?.lock().closeness(query, texts);
        closeness
            .inspect_err(|error| tracing::warn!(%error, "tools are ranked by words alone"))
            .ok()?
    }

    fn programs(&self, name: &str) -> Result<Vec<String>, Problem> {
        let desktop = self.desktop()?;
        let catalog = self.catalog.get_or_init(|| desktop.catalog());
        match catalog.lookup(name) {
            Lookup::One(program) => Ok(vec![program.name.clone()]),
            Lookup::Several(programs) => Ok(programs.iter().map(|p| p.name.clone()).collect()),
            Lookup::Unknown => Err(catalog.not_found(name)),
        }
    }

    fn is_known_folder(&self, name: &str) -> bool {
        Host::is_known_folder(name)
    }

    fn folder(&self, name: &str) -> Result<PathBuf, Problem> {
        self.desktop()?.folder(name)
    }

    fn is_file(&self, text: &str) -> bool {
        self.app.files.is_file(text)
    }

    fn find_files(&self, arguments: &Value) -> Result<Value, Problem> {
        let request = FindFiles::deserialize(arguments)
            .map_err(|cause| problem!(Invalid: "arguments_not_json", cause = cause))?;
        Ok(json!(self.app.files.find(&request, self.app.lang())?))
    }

    fn confirm(&self, opened: &Thing) -> Option<BoxFuture<'_, Result<(), Problem>>> {
        self.desktop().ok()?.confirm(opened).map(FutureExt::boxed)
    }
}

impl App {
    /// The result of a call outside a turn, which no correction could follow: if the call opened
    /// something, this waits until that has shown or failed.
    pub(crate) async fn confirmed(
        &self,
        tool: &str,
        arguments: &Arguments,
        result: ToolResult,
    ) -> ToolResult {
        let confirm = |part: &Part| self.desktop.as_ref()?.confirm(part.about.as_ref()?);
        let doubt = result.declared().parts.iter().find_map(confirm);
        let Some(verdict) = doubt else { return result };
        let Err(problem) = verdict.await else { return result };
        self.gate.correct(tool, arguments, &problem);
        ToolResult::failed(problem, self.lang())
    }
}
