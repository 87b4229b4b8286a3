use clap::{Args, Subcommand};
use jipsa_agent::{Order, Routine};
use jipsa_app::App;
use jipsa_messages::{Lang, Problem, message};
use serde_json::json;

use super::ask::OneTurn;
use crate::output::{Exit, Output, note};

#[derive(Args)]
pub(crate) struct Routines {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    Save {
        name: String,
        #[arg(long, short, value_name = "NAME")]
        conversation: String,
        #[arg(long, value_name = "KEY=LITERAL", value_parser = pair, num_args = 1..)]
        param: Vec<(String, String)>,
        #[arg(long)]
        replace: bool,
    },
    Run {
        name: String,
        #[arg(value_name = "KEY=VALUE", value_parser = pair)]
        params: Vec<(String, String)>,
        #[command(flatten)]
        turn: OneTurn,
    },
    List,
    Approve {
        name: String,
    },
    Remove {
        name: String,
    },
}

impl Routines {
    pub(crate) fn is_turn(&self) -> bool {
        matches!(self.action, Some(Action::Run { .. }))
    }

    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let store = app.store();
        let show = |routine: Routine| output.report(&routine, [describe(&routine, output.lang)]);
        Ok(match self.action.unwrap_or(Action::List) {
            Action::Save { name, conversation, param, replace } => {
                let mut routine = Routine::from_turn(store, &name, &conversation, None, &param)?;
                let replaced = match replace {
                    true => routine.replace(store)?,
                    false => routine.add(store).map(|()| false)?,
                };
                let saved = match replaced {
                    true => message!("routine_replaced", name = routine.name),
                    false => message!("routine_saved", name = routine.name),
                };
                let exit = show(routine);
                note(&saved.render(output.lang));
                exit
            }
            Action::Run { name, params, turn } => {
                turn.run(app, Order::Routine { name, params }, output).await?
            }
            Action::List => {
                let (routines, errors) = Routine::all(store)?;
                let errors: Vec<_> = errors.iter().map(|it| it.report(output.lang)).collect();
                errors.iter().for_each(|error| note(error));
                let data = json!({"routines": routines, "errors": errors});
                match routines.is_empty() && errors.is_empty() {
                    true => output.say(&data, &message!("routines_none")),
                    false => {
                        output.report(&data, routines.iter().map(|it| describe(it, output.lang)))
                    }
                }
            }
            Action::Approve { name } => show(Routine::approve(store, &name)?),
            Action::Remove { name } => {
                let name = Routine::remove(store, &name)?;
                output.say(&json!({"removed": name}), &message!("routine_removed", name = name))
            }
        })
    }
}

fn describe(routine: &Routine, lang: Lang) -> String {
    let params = routine.params.iter().map(|(key, value)| format!(" {key}={value}"));
    let mut lines = vec![format!("{}{}", routine.name, params.collect::<String>())];
    lines.extend(routine.plan.steps.iter().map(|step| format!("  {step}")));
    lines.extend(
        routine.exposed.then(|| message!("routine_exposed", name = routine.name).render(lang)),
    );
    lines.join("\n")
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.to_owned(), value.to_owned()))
        .ok_or("expected KEY=VALUE")
}
