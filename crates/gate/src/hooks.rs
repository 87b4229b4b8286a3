//! The user's own commands, run around tool calls.

use std::io::{self, Read, Seek};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use globset::{Glob, GlobMatcher};
use jipsa_hub::{Arguments, ToolResult, Variables};
use jipsa_messages::{Problem, problem};
use jipsa_platform::process::windowless;
use jipsa_store::{Hook, When};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::Caller;

const DEFAULT_TIMEOUT_SECONDS: u64 = 30;
const LONGEST_CAUSE: u64 = 1_000;

#[derive(Default)]
pub struct Hooks {
    hooks: Vec<(GlobMatcher, Hook)>,
    environment: Variables,
}

impl Hooks {
    /// `environment` is all that the commands will see of Jipsa's own.
    pub fn new(hooks: &[Hook], environment: Variables) -> Result<Self, Problem> {
        let compile = |hook: &Hook| match (Glob::new(&hook.tool), hook.command.is_empty()) {
            (Ok(glob), false) => Ok((glob.compile_matcher(), hook.clone())),
            (Ok(_), true) => Err(problem!(Invalid: "hook_without_command", tool = hook.tool)),
            (Err(error), _) => {
                Err(problem!(Invalid: "hook_invalid", tool = hook.tool, cause = error.kind()))
            }
        };
        Ok(Self { hooks: hooks.iter().map(compile).collect::<Result<_, _>>()?, environment })
    }

    /// Fails, and so stops the call, as soon as one hook does.
    pub(crate) async fn before(
        &self,
        tool: &str,
        args: &Arguments,
        caller: Caller,
    ) -> Result<(), Problem> {
        for hook in self.matching(When::Before, tool) {
            let input =
                json!({"when": hook.when, "origin": caller.origin, "tool": tool, "args": args});
            self.run(hook, &input).await.map_err(|cause| {
                problem!(Refused: "hook_refused", tool = tool, command = hook.command[0], cause = cause)
            })?;
        }
        Ok(())
    }

    pub(crate) async fn after(
        &self,
        tool: &str,
        args: &Arguments,
        result: &ToolResult,
        caller: Caller,
    ) {
        for hook in self.matching(When::After, tool) {
            let input = json!({
                "when": hook.when, "origin": caller.origin, "tool": tool, "args": args,
                "ok": result.problem().is_none(), "result": result,
            });
            if let Err(cause) = self.run(hook, &input).await {
                tracing::warn!("the hook `{}` failed after {tool}: {cause}", hook.command[0]);
            }
        }
    }

    fn matching(&self, when: When, tool: &str) -> Vec<&Hook> {
        let hooks =
            self.hooks.iter().filter(|(glob, hook)| hook.when == when && glob.is_match(tool));
        hooks.map(|(_, hook)| hook).collect()
    }

    /// The error is what the hook said, or what happened to it.
    async fn run(&self, hook: &Hook, input: &Value) -> Result<(), String> {
        let patience = Duration::from_secs(hook.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS));
        let ended = tokio::time::timeout(patience, self.wait_for(hook, input)).await;
        let (status, said) =
            ended.unwrap_or(Err(io::ErrorKind::TimedOut.into())).map_err(|e| e.to_string())?;
        match String::from_utf8_lossy(&said).trim() {
            _ if status.success() => Ok(()),
            "" => Err(status.to_string()),
            said => Err(said.to_owned()),
        }
    }

    /// Its output goes to a file: a pipe would stay open in whatever the hook leaves running.
    async fn wait_for(&self, hook: &Hook, input: &Value) -> io::Result<(ExitStatus, Vec<u8>)> {
        let mut output = tempfile::tempfile()?;
        let mut child = Command::from(windowless(&hook.command[0]))
            .args(&hook.command[1..])
            .env_clear()
            .envs(&self.environment)
            .stdin(Stdio::piped())
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?)
            .kill_on_drop(true)
            .spawn()?;
        let stdin = child.stdin.take();
        let feed = async { stdin?.write_all(format!("{input}\n").as_bytes()).await.ok() };
        // A hook is free not to read its input, so only its exit status counts.
        let status = tokio::select! {
            status = child.wait() => status,
            _ = feed => child.wait().await,
        }?;
        let mut said = Vec::new();
        output.rewind()?;
        output.take(LONGEST_CAUSE).read_to_end(&mut said)?;
        Ok((status, said))
    }
}
