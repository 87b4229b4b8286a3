use std::{env, process};

use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches, Parser};
use jipsa_messages::{Lang, Message, message};

use crate::commands::Command;
use crate::output::note;

/// A personal assistant that runs on your own computer. With no command, it opens its page.
#[derive(Parser)]
#[command(name = "jipsa", version, disable_help_subcommand = true)]
pub(crate) struct Cli {
    /// Print JSON, for scripts.
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

pub(crate) fn parse(lang: Lang) -> Cli {
    let command = match lang {
        Lang::En => Cli::command(),
        _ => translated(Cli::command(), "help", lang),
    };
    let parsed = command.try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| {
        error.print().ok();
        if let Some(sentence) = stray_sentence(&error) {
            note(&message!("ask_forgotten", sentence = sentence).render(lang));
        }
        process::exit(error.exit_code())
    })
}

/// The words that stand in the place of a command.
fn stray_sentence(error: &clap::Error) -> Option<String> {
    let unknown = error.get(ContextKind::InvalidSubcommand)?.to_string();
    let words = env::args_os().skip(1).map(|word| word.display().to_string());
    let words: Vec<_> = words.filter(|word| !word.starts_with('-')).collect();
    (words.first() == Some(&unknown)).then(|| words.join(" "))
}

/// The help of `jipsa ask --yes` is the message `help_ask_yes`, or else the shared `help_yes`.
fn translated(command: clap::Command, id: &str, lang: Lang) -> clap::Command {
    let text = |id: String| Message::new(id).lookup(lang);
    let about = text(id.to_owned()).or(command.get_about().map(ToString::to_string));
    let scopes = || id.rmatch_indices('_').map(|(at, _)| &id[..at]);
    let help = |arg: &clap::Arg| {
        std::iter::once(id)
            .chain(scopes())
            .find_map(|scope| text(format!("{scope}_{}", arg.get_id())))
    };
    command
        .about(about.unwrap_or_default())
        .mut_args(|arg| match help(&arg) {
            Some(help) => arg.help(help),
            None => arg,
        })
        .mut_subcommands(|inner| {
            let id = format!("{id}_{}", inner.get_name());
            translated(inner, &id, lang)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn english_help(command: &clap::Command) -> Vec<String> {
        let texts = command.get_arguments().map(|arg| arg.get_help()).chain([command.get_about()]);
        let texts = texts.map(|text| text.map(ToString::to_string).unwrap_or_default());
        let english = texts.filter(|text| Lang::of_sentence(text) != Some(Lang::Ko));
        english.chain(command.get_subcommands().flat_map(english_help)).collect()
    }

    #[test]
    fn all_help_is_translated() {
        assert_eq!(english_help(&translated(Cli::command(), "help", Lang::Ko)), [""; 0]);
    }
}
