//! Reminders in `chat`.

use std::sync::Arc;

use jipsa_app::App;
use jipsa_app::schedule::{Notice, Role, Scheduler};
use jipsa_messages::Problem;
use rustyline::ExternalPrinter;
use tokio::task::{JoinHandle, block_in_place};

use crate::output::{Output, print, print_json, printable};

pub(crate) struct Ringing {
    scheduler: Scheduler,
    showing: JoinHandle<()>,
}

impl Ringing {
    /// `printer` writes above the line that is being typed.
    pub(crate) fn start(
        app: &Arc<App>,
        mut printer: Option<impl ExternalPrinter + Send + 'static>,
        output: Output,
    ) -> Result<Self, Problem> {
        let own = app.clone();
        let scheduler = Scheduler::start(app.home(), Role::Terminal, move || Ok(own.clone()));
        let mut rings = scheduler.listen()?;
        let showing = tokio::spawn(async move {
            while let Some(notice) = rings.next().await {
                block_in_place(|| match &mut printer {
                    _ if output.json => print_json(&notice),
                    Some(printer) => drop(printer.print(marked(&notice))),
                    None => print(&format!("{}\n", text(&notice))),
                });
            }
        });
        Ok(Self { scheduler, showing })
    }

    /// Returns once all that has rung is shown.
    pub(crate) async fn stop(self) {
        self.scheduler.stop().await;
        self.showing.await.ok();
    }
}

fn text(Notice { title, detail, .. }: &Notice) -> String {
    if detail.is_empty() { title.clone() } else { format!("{title}: {detail}") }
}

fn marked(notice: &Notice) -> String {
    let bell = if notice.rings { "\u{7}" } else { "" };
    format!("{bell}{}\n", console::style(printable(&text(notice))).yellow().bold())
}
