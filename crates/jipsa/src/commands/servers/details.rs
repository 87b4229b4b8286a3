//! The flags that describe a server, shared by `add` and `edit`.

use std::path::Path;

use clap::Args;
use jipsa_hub::Transport;
use jipsa_messages::{Problem, problem};
use serde_json::{Map, Value, json};

use super::one_of;

#[derive(Args)]
pub(super) struct Details {
    #[arg(value_name = "URL|COMMAND")]
    pub(super) target: Vec<String>,
    #[arg(long, short, value_name = "NAME=VALUE")]
    env: Vec<String>,
    #[arg(long, value_name = "FOLDER")]
    cwd: Option<String>,
    #[arg(long, short = 'H', value_name = "NAME: VALUE")]
    header: Vec<String>,
    #[arg(long = "type", value_parser = one_of::<Transport>(&["http", "sse"]))]
    transport: Option<Transport>,
    #[arg(long, value_name = "ID")]
    client_id: Option<String>,
    #[arg(long, value_name = "SECRET")]
    client_secret: Option<String>,
    #[arg(long, value_name = "URL")]
    token_url: Option<String>,
    #[arg(long)]
    scope: Option<String>,
    #[arg(long)]
    allow_private: bool,
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

impl Details {
    /// The keys of `mcp.json` that the flags give.
    pub(super) fn keys(&self) -> Result<Map<String, Value>, Problem> {
        let oauth = given([
            ("clientId", json!(self.client_id)),
            ("clientSecret", json!(self.client_secret)),
            ("tokenUrl", json!(self.token_url)),
            ("scope", json!(self.scope)),
        ]);
        let mut keys = given([
            ("type", json!(self.transport)),
            ("env", pairs(&self.env, '=', "--env NAME=VALUE")?.into()),
            ("cwd", json!(self.cwd.as_deref().map(anchored))),
            ("headers", pairs(&self.header, ':', "--header 'NAME: VALUE'")?.into()),
            ("oauth", oauth.into()),
            ("allowPrivate", json!(self.allow_private.then_some(true))),
            ("timeout", json!(self.timeout)),
        ]);
        let words = if let [line] = self.target.as_slice() { words(line) } else { None };
        let (url, command, args) = match words.as_ref().unwrap_or(&self.target).as_slice() {
            [] => return Ok(keys),
            [url] if url.contains("://") => (Some(url), None, None),
            [command, args @ ..] if command.contains(['/', '\\']) => {
                (None, Some(anchored(command)), Some(args))
            }
            [command, args @ ..] => (None, Some(command.clone()), Some(args)),
        };
        // In `python3 server.py`, the script is as relative as a command can be.
        let argument = |word: &String| match Path::new(word) {
            file if self.cwd.is_none() && file.extension().is_some() && file.is_file() => {
                anchored(word)
            }
            _ => word.clone(),
        };
        let args = args.map(|args| args.iter().map(argument).collect::<Vec<_>>());
        // A null takes away what an earlier target of the other kind had.
        let target = [("url", json!(url)), ("command", json!(command)), ("args", json!(args))];
        keys.extend(target.map(|(key, value)| (key.to_owned(), value)));
        Ok(keys)
    }
}

/// `form` is what an error shows, since the text itself may be a secret.
pub(super) fn pairs(
    texts: &[String],
    separator: char,
    form: &str,
) -> Result<Map<String, Value>, Problem> {
    let split = |text: &String| match text.split_once(separator) {
        Some(("", _)) | None => Err(problem!(Usage: "pair_invalid", form = form)),
        Some((name, value)) if separator == ':' => Ok((name.to_owned(), value.trim().into())),
        Some((name, value)) => Ok((name.to_owned(), value.into())),
    };
    texts.iter().map(split).collect()
}

fn given<const N: usize>(keys: [(&str, Value); N]) -> Map<String, Value> {
    let is_given = |(_, value): &(&str, Value)| !value.is_null() && *value != json!({});
    keys.into_iter().filter(is_given).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A command line that was given in quotes. A path with a space in it is not one.
fn words(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" }))?;
    let is_program = |word: &String| !word.contains(['/', '\\']) || Path::new(word).is_file();
    (words.len() > 1 && is_program(&words[0]) && !Path::new(line).exists()).then_some(words)
}

/// A relative path is meant from here, and the server will be started from anywhere.
fn anchored(path: &str) -> String {
    let absolute = std::path::absolute(path).ok().filter(|path| path.exists());
    absolute.map_or_else(|| path.to_owned(), |path| path.display().to_string())
}
