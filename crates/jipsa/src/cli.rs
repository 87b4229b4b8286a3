use std::ffi::OsString;
use std::{env, process};

use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches, Parser};
use jipsa_messages::{Lang, Message, message};

use crate::commands::Command;
use crate::output::note;

#[derive(Parser)]
#[command(name = "jipsa", version, disable_help_subcommand = true)]
pub(crate) struct Cli {
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

pub(crate) fn parse(lang: Lang) -> Cli {
    let read =
        |command: clap::Command| Cli::from_arg_matches(&command.try_get_matches_from(arguments())?);
    // Only a line that fails, or asks for help, needs the words.
    let parsed = read(Cli::command()).or_else(|_| read(described(lang)));
    parsed.unwrap_or_else(|error| {
        error.print().ok();
        if let Some(sentence) = stray_sentence(&error) {
            note(&message!("ask_forgotten", sentence = sentence).render(lang));
        }
        process::exit(error.exit_code())
    })
}

/// The command line. A sentence may begin with a negative number, which a space before it keeps
/// from being read as a flag: "-10 c to f".
fn arguments() -> impl Iterator<Item = OsString> {
    let mut is_asking = false;
    env::args_os().map(move |word| {
        is_asking |= word == "ask";
        match word.as_encoded_bytes() {
            [b'-', b'0'..=b'9', ..] if is_asking => format!(" {}", word.display()).into(),
            _ => word,
        }
    })
}

/// The words that stand in the place of a command.
fn stray_sentence(error: &clap::Error) -> Option<String> {
    let unknown = error.get(ContextKind::InvalidSubcommand)?.to_string();
    let words = env::args_os().skip(1).map(|word| word.display().to_string());
    let words: Vec<_> = words.filter(|word| !word.starts_with('-')).collect();
    (words.first() == Some(&unknown)).then(|| words.join(" "))
}

/// The command with its help, which is in `locales/LANG/messages/help.ftl`.
pub(crate) fn described(lang: Lang) -> clap::Command {
    describe(Cli::command(), "help", lang)
}

fn describe(command: clap::Command, id: &str, lang: Lang) -> clap::Command {
    let text = |id: String| Message::new(id).lookup(lang);
    let scopes = || id.rmatch_indices('_').map(|(at, _)| &id[..at]);
    let help = |arg: &clap::Arg| {
        std::iter::once(id)
            .chain(scopes())
            .find_map(|scope| text(format!("{scope}_{}", arg.get_id())))
    };
    command
        .about(text(id.to_owned()).unwrap_or_default())
        .mut_args(|arg| {
            let help = help(&arg).unwrap_or_default();
            arg.help(help)
        })
        .mut_subcommands(|inner| {
            let id = format!("{id}_{}", inner.get_name());
            describe(inner, &id, lang)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn undescribed(command: &clap::Command) -> Vec<String> {
        let name = command.get_name();
        let args = command.get_arguments().map(|arg| (arg.get_id().as_str(), arg.get_help()));
        let all = args.chain([("", command.get_about())]);
        let lacking = all.filter(|(_, help)| help.is_none_or(|it| it.to_string().is_empty()));
        let own = lacking.map(|(id, _)| format!("{name} {id}"));
        own.chain(command.get_subcommands().flat_map(undescribed)).collect()
    }

    #[test]
    fn everything_has_help_in_every_language() {
        assert_eq!(Lang::ALL.map(|lang| undescribed(&described(lang))).concat(), [""; 0]);
    }
}
