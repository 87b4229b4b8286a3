//! Checks each part, and names the cure for each fault.

use std::net::{Ipv4Addr, TcpListener};

use futures::future::join_all;
use jipsa_messages::{Cure, Lang, Problem, Report, message, problem};
use jipsa_store::{Secrets, file};
use jipsa_toolbox::{Call, Check, Health, Reach, Verdict};
use schemars::JsonSchema;
use serde::Serialize;

use crate::service::{Address, DEFAULT_PORT};
use crate::{App, model};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Finding {
    /// `settings`, `disk`, `database`, `model`, `keychain`, `desktop`, `index`, `port`,
    /// `server NAME`, `images`, or `youtube CALL`.
    pub part: String,
    pub state: Health,
    #[serde(flatten)]
    pub report: Report,
}

impl Finding {
    /// Why nothing else could be checked.
    pub fn of_settings(problem: Problem, lang: Lang) -> Self {
        Self::new("settings", Err(problem), lang)
    }

    fn new(part: &str, verdict: Verdict, lang: Lang) -> Self {
        let (state, problem) = match verdict {
            Ok((state, message)) => (state, message.into()),
            Err(problem) if problem.report(lang).hint.is_some() => (Health::Fault, problem),
            Err(problem) => (Health::Fault, problem.with_cure(Cure::RunDoctor)),
        };
        Self { part: part.to_owned(), state, report: problem.report(lang) }
    }
}

impl App {
    /// Sends the model one small request, and starts each enabled server.
    pub async fn doctor(&self) -> Vec<Finding> {
        let disk = ("disk", self.check_disk());
        let keychain = ("keychain", self.check_keychain());
        let database = ("database", self.check_database());
        let (model, servers) = futures::join!(self.check_model(), self.check_servers());
        let own = [disk, database, ("model", model), keychain, ("port", self.check_port())];
        let unsupported = Ok((Health::Warning, message!("desktop_unsupported")));
        let own = own.into_iter().chain(self.desktop.is_none().then_some(("desktop", unsupported)));
        let toolboxes = self.check_toolboxes(Reach::ThisComputer).await;
        let all = own.map(|(part, it)| (part.to_owned(), it)).chain(toolboxes).chain(servers);
        let findings = all.map(|(part, verdict)| Finding::new(&part, verdict, self.lang()));
        let warnings = self.servers().into_iter().flatten().flat_map(|server| {
            let part = format!("server {}", server.name);
            let warn = move |report| Finding { part: part.clone(), state: Health::Warning, report };
            server.warnings.into_iter().map(warn)
        });
        findings.chain(warnings).collect()
    }

    /// Has the toolboxes try the services that they use. None of it costs anything.
    pub async fn doctor_online(&self) -> Vec<Finding> {
        let checks = self.check_toolboxes(Reach::Online).await.into_iter();
        checks.map(|(part, verdict)| Finding::new(&part, verdict, self.lang())).collect()
    }

    async fn check_toolboxes(&self, reach: Reach) -> Vec<Check> {
        let (toolboxes, call) = (self.toolboxes.clone(), Call::new(self.lang()));
        let _cancel_on_drop = call.cancel.clone().drop_guard();
        let check = move || toolboxes.iter().flat_map(|it| it.check(reach, &call)).collect();
        let crashed =
            |_| vec![("tools".to_owned(), Err(problem!("tool_crashed", tool = "doctor")))];
        tokio::task::spawn_blocking(check).await.unwrap_or_else(crashed)
    }

    async fn check_model(&self) -> Verdict {
        let Some(choice) = self.setup.model_choice()? else {
            return Ok((Health::Warning, message!("doctor_no_model").with_cure(Cure::SetUpModel)));
        };
        let answers = message!("doctor_model", model = choice.model);
        model::try_out(&*self.setup.client(choice)?).await.map(|()| (Health::Ok, answers))
    }

    async fn check_servers(&self) -> Vec<Check> {
        let check = async |name: String| {
            let passed = |count: usize| {
                (Health::Ok, message!("doctor_server", server = name, count = count))
            };
            let verdict = self.test_server(&name).await.map(|found| passed(found.tools.len()));
            (format!("server {name}"), verdict)
        };
        match self.servers() {
            Ok(all) => {
                join_all(all.into_iter().filter(|it| it.enabled).map(|it| check(it.name))).await
            }
            Err(problem) => vec![("settings".to_owned(), Err(problem))],
        }
    }

    fn check_disk(&self) -> Verdict {
        let [_, data] = self.setup.home.folders();
        file::probe(data).map(|()| (Health::Ok, message!("doctor_disk")))
    }

    fn check_database(&self) -> Verdict {
        Ok(match self.store.check()?.last() {
            Some(kept) => {
                (Health::Warning, message!("doctor_database_kept", path = kept.display()))
            }
            None => (Health::Ok, message!("doctor_database")),
        })
    }

    fn check_keychain(&self) -> Verdict {
        let secrets = Secrets::of(&self.setup.home);
        Ok(match (secrets.check()?.last(), secrets.has_keychain()?) {
            (Some(kept), _) => {
                (Health::Warning, message!("doctor_secrets_kept", path = kept.display()))
            }
            (None, true) => (Health::Ok, message!("doctor_keychain")),
            (None, false) => (Health::Warning, message!("doctor_no_keychain")),
        })
    }

    fn check_port(&self) -> Verdict {
        if let Some(address) = Address::running(&self.setup.home)? {
            return Ok((Health::Ok, message!("doctor_service", url = address.url)));
        }
        TcpListener::bind((Ipv4Addr::LOCALHOST, DEFAULT_PORT))
            .map(|_| (Health::Ok, message!("doctor_port", port = DEFAULT_PORT)))
            .map_err(|_| problem!("port_taken", port = DEFAULT_PORT).with_cure(Cure::ChoosePort))
    }
}
