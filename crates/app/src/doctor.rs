//! Checks each part, and names the cure for each fault.

use std::net::{Ipv4Addr, TcpListener};

use futures::future::join_all;
use jipsa_messages::{Lang, Message, Problem, Report, message, problem};
use jipsa_platform::desktop::{self, Part};
use jipsa_store::{Secrets, file};
use jipsa_toolbox::Call;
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
    /// Its hint is the cure.
    #[serde(flatten)]
    pub report: Report,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Ok,
    /// Jipsa works, with less.
    Warning,
    Fault,
}

type Verdict = Result<(Health, Message), Problem>;

impl Finding {
    /// Why nothing else could be checked.
    pub fn of_settings(problem: Problem, lang: Lang) -> Self {
        Self::new("settings", Err(problem), lang)
    }

    fn new(part: &str, verdict: Verdict, lang: Lang) -> Self {
        let (state, mut report) = match verdict {
            Ok((state, message)) => (state, Problem::from(message).report(lang)),
            Err(problem) => (Health::Fault, problem.report(lang)),
        };
        if state == Health::Fault {
            report.hint.get_or_insert_with(|| message!("doctor_again").render(lang));
        }
        Self { part: part.to_owned(), state, report }
    }
}

impl App {
    /// Sends the model one small request, and starts each enabled server.
    pub async fn doctor(&self) -> Vec<Finding> {
        let disk = ("disk", self.check_disk());
        let keychain = ("keychain", self.check_keychain());
        let database = ("database", self.check_database());
        let (model, servers) = futures::join!(self.check_model(), self.check_servers());
        let own = [disk, database, ("model", model), keychain].into_iter();
        let own = own
            .chain(check_desktop().into_iter().map(|verdict| ("desktop", Ok(verdict))))
            .chain([("index", self.check_index()), ("port", self.check_port())]);
        let all = own.map(|(part, verdict)| (part.to_owned(), verdict)).chain(servers);
        let findings = all.map(|(part, verdict)| Finding::new(&part, verdict, self.lang()));
        let warnings = self.servers().into_iter().flatten().flat_map(|server| {
            let part = format!("server {}", server.name);
            let warn = move |report| Finding { part: part.clone(), state: Health::Warning, report };
            server.warnings.into_iter().map(warn)
        });
        findings.chain(warnings).collect()
    }

    /// Makes each kind of request to YouTube and the image provider once. None costs anything.
    pub async fn doctor_online(&self) -> Vec<Finding> {
        let call = Call::new(self.lang());
        let _cancel_on_drop = call.cancel.clone().drop_guard();
        let (videos, images) = (self.videos.clone(), self.images.clone());
        let verdicts = tokio::task::spawn_blocking(move || {
            let drawing = match images.check(&call) {
                Ok(model) => Ok((Health::Ok, message!("doctor_model", model = model))),
                Err(problem) if problem.code() == "image_key_missing" => {
                    Ok((Health::Warning, message!("image_key_missing")))
                }
                Err(problem) => Err(problem),
            };
            let answers = |()| (Health::Ok, message!("doctor_answers"));
            let youtube = videos.check(&call).into_iter().map(|(part, it)| (part, it.map(answers)));
            youtube.chain([("images".to_owned(), drawing)]).collect()
        });
        let crashed =
            |_| vec![("online".to_owned(), Err(problem!("tool_crashed", tool = "doctor")))];
        let verdicts = verdicts.await.unwrap_or_else(crashed).into_iter();
        verdicts.map(|(part, verdict)| Finding::new(&part, verdict, self.lang())).collect()
    }

    async fn check_model(&self) -> Verdict {
        let Some(choice) = self.setup.model_choice()? else {
            return Ok((Health::Warning, message!("doctor_no_model")));
        };
        let answers = message!("doctor_model", model = choice.model);
        model::try_out(&*self.setup.client(choice)?).await.map(|()| (Health::Ok, answers))
    }

    async fn check_servers(&self) -> Vec<(String, Verdict)> {
        let check = async |name: String| {
            let passed = |count: usize| (Health::Ok, message!("doctor_server", count = count));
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

    fn check_index(&self) -> Verdict {
        let folders = self.files.progress()?;
        if let Some(problem) = folders.iter().find_map(|folder| folder.blockage()) {
            return Err(problem);
        }
        if let Some(warning) = folders.iter().find_map(|folder| folder.warning()) {
            return Ok((Health::Warning, warning));
        }
        let files: usize = folders.iter().map(|folder| folder.files).sum();
        Ok(match folders.iter().find(|folder| folder.is_offline()) {
            Some(folder) => (Health::Warning, message!("doctor_offline", path = folder.path)),
            None if folders.is_empty() => (Health::Warning, message!("doctor_no_folders")),
            None if !folders.iter().any(|folder| folder.is_under_way()) => {
                (Health::Ok, message!("doctor_index", count = files))
            }
            None => (Health::Warning, message!("doctor_index_behind")),
        })
    }

    fn check_port(&self) -> Verdict {
        if let Some(address) = Address::running(&self.setup.home)? {
            return Ok((Health::Ok, message!("doctor_service", url = address.url)));
        }
        TcpListener::bind((Ipv4Addr::LOCALHOST, DEFAULT_PORT))
            .map(|_| (Health::Ok, message!("doctor_port", port = DEFAULT_PORT)))
            .map_err(|_| problem!("port_taken", port = DEFAULT_PORT))
    }
}

fn check_desktop() -> Vec<(Health, Message)> {
    let Some(desktop) = desktop::native(Vec::new()) else {
        return vec![(Health::Warning, message!("desktop_unsupported"))];
    };
    let lack = |part| match part {
        Part::Screen => message!("doctor_no_screen"),
        Part::WindowList => message!("doctor_wayland"),
        Part::Opener => message!("doctor_no_opener"),
        Part::Sound => message!("doctor_no_sound"),
        Part::Speakers => message!("doctor_no_speakers"),
        Part::Players => message!("doctor_no_players"),
        Part::MediaKeys => message!("keys_not_permitted"),
    };
    let programs = (Health::Ok, message!("doctor_programs", count = desktop.programs().len()));
    let lacks = desktop.missing().into_iter().map(|part| (Health::Warning, lack(part)));
    [programs].into_iter().chain(lacks).collect()
}
