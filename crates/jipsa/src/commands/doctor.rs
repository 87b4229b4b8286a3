use clap::Args;
use jipsa_app::{App, Environment, Finding, Health};
use jipsa_messages::Problem;
use serde_json::json;

use super::interruptible;
use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Doctor {
    #[arg(long)]
    online: bool,
}

impl Doctor {
    pub(crate) async fn run(
        self,
        environment: Environment,
        output: Output,
    ) -> Result<Exit, Problem> {
        let checks = match App::open(environment) {
            Ok(app) => {
                let checks = interruptible(self.examine(&app)).await;
                app.shutdown().await;
                checks?
            }
            Err(problem) => vec![Finding::of_settings(problem, output.lang)],
        };
        let line = |Finding { part, state, report }: &Finding| {
            let mark = match state {
                Health::Ok => '✓',
                Health::Warning => '!',
                Health::Fault => '✗',
            };
            format!("{mark} {part}: {}", report.to_string().replace('\n', "\n    "))
        };
        let ok = checks.iter().all(|check| check.state != Health::Fault);
        output.report(&json!({"ok": ok, "checks": checks}), checks.iter().map(line));
        Ok(if ok { Exit::Done } else { Exit::Failed })
    }

    async fn examine(&self, app: &App) -> Vec<Finding> {
        let mut findings = app.doctor().await;
        if self.online {
            findings.extend(app.doctor_online().await);
        }
        findings
    }
}
