use std::sync::{Arc, OnceLock};

use futures::FutureExt;
use futures::future::BoxFuture;
use jipsa_agent::{Scheduled, World};
use jipsa_hub::{Arguments, ToolResult};
use jipsa_messages::Problem;
use jipsa_models::Model;
use jipsa_store::NewReminder;
use jipsa_toolbox::{Part, Thing};
use parking_lot::Mutex;

use crate::App;
use crate::meanings::Meanings;

/// This computer, as one turn sees it. Each part is looked at when first needed, and only once.
pub(crate) struct Surroundings<'a> {
    app: &'a App,
    no_model: bool,
    meanings: OnceLock<Option<Mutex<Meanings>>>,
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(app: &'a App, no_model: bool) -> Self {
        Self { app, no_model, meanings: OnceLock::new() }
    }
}

impl World for Surroundings<'_> {
    fn model(&self) -> Result<Option<Arc<dyn Model>>, Problem> {
        let client = if self.no_model { None } else { self.app.setup.model()? };
        Ok(client.map(|client| client as _))
    }

    fn briefing(&self) -> Option<String> {
        jipsa_tools_agenda::briefing(&self.app.store)
    }

    fn closeness(&self, query: &str, texts: &[String]) -> Option<Vec<f32>> {
        let meanings = self.meanings.get_or_init(|| Meanings::open(self.app).map(Mutex::new));
        let closeness = meanings.as_ref()?.lock().closeness(query, texts);
        closeness
            .inspect_err(|error| tracing::warn!(%error, "tools are ranked by words alone"))
            .ok()?
    }

    fn schedule(
        &self,
        reminder: &NewReminder,
        plan: &Scheduled,
        said: String,
    ) -> Result<Vec<Part>, Problem> {
        self.app.schedule(reminder, plan, said)
    }

    fn confirm(&self, opened: &Thing) -> Option<BoxFuture<'_, Result<(), Problem>>> {
        self.app.desktop.as_ref()?.confirm(opened).map(FutureExt::boxed)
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
