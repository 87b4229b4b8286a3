use std::pin::pin;
use std::sync::Arc;

use clap::Args;
use futures::FutureExt;
use jipsa_app::Environment;
use jipsa_app::schedule::Background;
use jipsa_app::service::{DEFAULT_PORT, Resident};
use jipsa_messages::{Lang, Problem, message};
use jipsa_service::Service;

use crate::output::{Exit, Output, note};
use crate::signals;

#[derive(Args)]
pub(crate) struct Serve {
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    #[arg(long, hide = true)]
    background: bool,
}

impl Serve {
    pub(crate) async fn run(
        self,
        environment: Environment,
        output: Output,
    ) -> Result<Exit, Problem> {
        let background = Background::of(&environment.home()?);
        if self.background {
            let bind = |resident, _| Service::bind_in_background(resident, self.port);
            let outcome = serve(environment.clone(), bind).await;
            background.leave(&environment);
            return outcome;
        }
        let bind = |resident, lang| {
            let service = Service::bind(resident, self.port)?;
            let address = service.address();
            Output { lang, ..output }.say(address, &message!("serving", url = address.url));
            Ok(service)
        };
        let takes_over = background.dismiss();
        let outcome = serve(environment.clone(), bind).await;
        if takes_over {
            background.resume(&environment);
        }
        if outcome.is_ok() && background.is_needed() {
            note(&message!("reminders_unserved").render(output.lang));
        }
        outcome
    }
}

/// Runs the service that `bind` gives, until a signal stops it.
pub(super) async fn serve(
    environment: Environment,
    bind: impl FnOnce(Arc<Resident>, Lang) -> Result<Service, Problem>,
) -> Result<Exit, Problem> {
    // Listened for from the start, so that whoever hears the address may ask it to stop.
    let mut stop = pin!(signals::any());
    if stop.as_mut().now_or_never().is_some() {
        return Ok(Exit::Done);
    }
    let resident = Arc::new(Resident::open(environment)?);
    let outcome = async { bind(resident.clone(), resident.lang().await)?.run(stop).await }.await;
    resident.shutdown().await;
    outcome.map(|()| Exit::Done)
}
