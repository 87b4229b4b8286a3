use clap::Args;
use jipsa_app::{App, ModelChoice};
use jipsa_hub::ANSWERS;
use jipsa_messages::{Cure, Message, Problem, message, problem};
use jipsa_models::{ModelName, Provider};
use jipsa_store::Vault;
use serde_json::json;

use crate::output::{Exit, Output, note, progress};
use crate::terminal::{is_attended, prompt, read_line};

#[derive(Args)]
pub(crate) struct Setup {
    #[arg(long)]
    provider: Option<String>,
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    #[arg(long)]
    url: Option<String>,
    #[arg(long)]
    key_stdin: bool,
}

impl Setup {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let interview = Interview { output, attended: is_attended() && !self.key_stdin };
        let accepted = match app.model_offer().filter(|_| self.provider.is_none()) {
            Some((provider, variable)) => interview.offer(provider, variable).await?,
            None => None,
        };
        let provider = match (&self.provider, accepted) {
            (Some(provider), _) => provider.parse()?,
            (None, Some(provider)) => provider,
            (None, None) => interview.provider().await?,
        };
        let mut url = self.url.or_else(|| app.model_url_override());
        if url.is_none() && provider.default_url().is_none() {
            url = interview.line(message!("setup_ask_url")).await?;
        }
        let mut name = self.model;
        if name.is_none() && provider.default_model().is_none() {
            name = interview.line(message!("setup_ask_model")).await?;
        }
        let model = ModelName::new(provider, name.as_deref())?;

        let vault = loop {
            let key = match self.key_stdin {
                true => read_line()?,
                false if accepted.is_some() => None,
                false => interview.key(provider, app.key_variable(provider))?,
            };
            let key = key.map(|key| {
                key.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').to_owned()
            });
            let key = key.filter(|key| !key.is_empty());
            let was_typed = interview.attended && key.is_some();
            progress(&message!("setup_trying", model = model).render(output.lang));
            match app
                .set_up_model(ModelChoice { model: model.clone(), url: url.clone(), key })
                .await
            {
                // Most likely a slip in pasting.
                Err(problem) if was_typed && problem.cure() == Some(&Cure::EnterKey) => {
                    note(&problem.report(output.lang).message);
                }
                outcome => break outcome?,
            }
        };
        if let Some(notice) = app.drawing_notice(provider) {
            note(&notice.render(output.lang));
        }
        let (stored, text) = match vault {
            Some(Vault::Keychain) => {
                (Some("keychain"), message!("setup_done_keychain", model = model))
            }
            Some(Vault::File(path)) => {
                (Some("file"), message!("setup_done_file", model = model, path = path.display()))
            }
            None => (None, message!("setup_done", model = model)),
        };
        Ok(output.say(&json!({"model": model.to_string(), "key_stored_in": stored}), &text))
    }
}

/// Asks for what the flags left out, if anyone is there to ask.
struct Interview {
    output: Output,
    attended: bool,
}

impl Interview {
    /// The provider whose key was found, if the user agrees to it.
    async fn offer(&self, provider: Provider, variable: &str) -> Result<Option<Provider>, Problem> {
        let id = provider.id();
        if !self.attended {
            return Err(problem!(
                Usage: "setup_needs_provider",
                found = "key",
                provider = id,
                variable = variable
            ));
        }
        note(
            &message!("setup_found_key", provider = id, variable = variable)
                .render(self.output.lang),
        );
        let typed = self.line(message!("setup_ask_found_key")).await?.unwrap_or_default();
        Ok(ANSWERS.list("yes + yes in setup").has(&typed.to_lowercase()).then_some(provider))
    }

    async fn provider(&self) -> Result<Provider, Problem> {
        if self.attended {
            note(&message!("setup_providers").render(self.output.lang));
        }
        loop {
            let typed = self
                .line(message!("setup_ask_provider"))
                .await?
                .ok_or(problem!(Usage: "setup_needs_provider"))?;
            let numbered =
                typed.parse::<usize>().ok().and_then(|n| Provider::ALL.get(n.checked_sub(1)?));
            match numbered.copied().map_or_else(|| typed.parse(), Ok) {
                Ok(provider) => return Ok(provider),
                Err(problem) => note(&problem.report(self.output.lang)),
            }
        }
    }

    async fn line(&self, question: Message) -> Result<Option<String>, Problem> {
        if !self.attended {
            return Ok(None);
        }
        prompt(question.render(self.output.lang))
            .await
            .map(Some)
            .ok_or(problem!(Cancelled: "cancelled"))
    }

    fn key(&self, provider: Provider, found: Option<&str>) -> Result<Option<String>, Problem> {
        if !self.attended || provider == Provider::Ollama {
            return Ok(None);
        }
        let question = match (found, provider.key_page()) {
            (Some(variable), _) => message!("setup_ask_other_key", variable = variable),
            (None, Some(page)) => message!("setup_ask_key", page = page),
            (None, None) => message!("setup_ask_optional_key"),
        };
        note(&question.render(self.output.lang));
        let key = console::Term::stderr().read_secure_line();
        key.map(Some).map_err(|cause| problem!("terminal_failed", cause = cause))
    }
}
