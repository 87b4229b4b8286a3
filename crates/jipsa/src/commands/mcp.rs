use std::sync::Arc;

use clap::Args;
use jipsa_app::Environment;
use jipsa_app::service::Resident;
use jipsa_messages::Problem;

use crate::output::Exit;
use crate::signals;

#[derive(Args)]
pub(crate) struct Mcp {
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    toolbox: Vec<String>,
}

impl Mcp {
    pub(crate) async fn run(self, environment: Environment) -> Result<Exit, Problem> {
        let resident = Arc::new(Resident::open(environment)?);
        let outcome = tokio::select! {
            outcome = jipsa_service::serve_stdio(resident.clone(), self.toolbox) => outcome,
            () = signals::any() => Ok(()),
        };
        resident.shutdown().await;
        outcome.map(|()| Exit::Done)
    }
}
