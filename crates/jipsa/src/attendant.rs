//! Shows a server's progress in the terminal, and puts its questions to the user.

use std::io::{IsTerminal, stderr};

use futures::FutureExt;
use futures::future::BoxFuture;
use jipsa_hub::{Arguments, Attendant, Elicitation, Field, Progress, Reply, yes_or_no};
use jipsa_messages::{Lang, Message, message};
use jipsa_platform::input::discard_typed;
use serde_json::Value;
use tokio::sync::Mutex;

use crate::output::{note, progress};
use crate::terminal::{is_attended, prompt};

/// Calls run side by side, and there is one keyboard.
static KEYBOARD: Mutex<()> = Mutex::const_new(());

pub(crate) struct AtTerminal(pub(crate) Lang);

impl Attendant for AtTerminal {
    fn progress(&self, news: Progress) {
        if stderr().is_terminal() && KEYBOARD.try_lock().is_ok() {
            let Progress { progress: done, total, message } = news;
            progress(&match (total, message) {
                (Some(total), words) => format!("  {done}/{total} {}", words.unwrap_or_default()),
                (None, Some(words)) => format!("  {words}"),
                (None, None) => format!("  {done}"),
            });
        }
    }

    fn reply<'a>(&'a self, question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        async move {
            let _keyboard = KEYBOARD.lock().await;
            let Elicitation { server, message, .. } = question;
            self.say(message!("elicitation_asks", server = server, question = message));
            if let Some(url) = &question.url {
                self.say(message!("elicitation_visit", url = url));
            }
            if !is_attended() {
                self.say(message!("elicitation_unattended"));
                return Reply::Decline;
            }
            self.interview(question).await.unwrap_or(Reply::Cancel)
        }
        .boxed()
    }
}

impl AtTerminal {
    /// `None` if the user backs out.
    async fn interview(&self, question: &Elicitation) -> Option<Reply> {
        let opening = match (&question.url, question.fields.as_slice()) {
            (Some(_), _) => message!("elicitation_visited"),
            (None, []) => message!("elicitation_agree"),
            (None, _) => message!("elicitation_answer"),
        };
        if !confirm(&opening, self.0).await? {
            return Some(Reply::Decline);
        }
        let mut content = Arguments::new();
        for field in &question.fields {
            content.extend(self.fill(field).await?.map(|value| (field.name.clone(), value)));
        }
        Some(Reply::Accept(content))
    }

    /// The inner `None` is a field that was left empty.
    async fn fill(&self, field: &Field) -> Option<Option<Value>> {
        let default = field.default().map(|default| format!(" [{default}]"));
        let description = field.description().map(|text| format!(": {text}"));
        let mark = if field.required { "*" } else { "" };
        let remarks: String = [description, default].into_iter().flatten().collect();
        note(&format_args!("{}{mark}{remarks}", field.title()));
        for (number, (_, title)) in (1..).zip(field.choices()) {
            note(&format_args!("  {number}) {title}"));
        }
        loop {
            // The prompt holds none of the server's text, since it is printed as it is.
            match prompt(">".into()).await?.as_str() {
                "" if !field.required || field.default().is_some() => return Some(None),
                "" => self.say(message!("elicitation_required")),
                typed => match field.read(typed) {
                    Ok(value) => return Some(Some(value)),
                    Err(problem) => note(&problem.report(self.0)),
                },
            }
        }
    }

    fn say(&self, message: Message) {
        note(&message.render(self.0));
    }
}

/// Asks yes or no, where Enter means no. `None` if the user backs out.
pub(crate) async fn confirm(question: &Message, lang: Lang) -> Option<bool> {
    // What was typed before the question was shown is no answer to it.
    discard_typed();
    note(&question.render(lang));
    loop {
        let typed = prompt(message!("yes_or_no").render(lang)).await?;
        if let Some(answer) = yes_or_no(&typed).or(typed.is_empty().then_some(false)) {
            return Some(answer);
        }
    }
}
