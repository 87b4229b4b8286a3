//! A running service, which unlike a test's may die at any moment.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use jipsa_testkit::{Owned, Sandbox};
use minreq::{Method, Request};
use serde_json::{Value, json};

use crate::shell::command;

/// Seconds.
const PATIENCE: u64 = 120;

const TOO_MANY: u16 = 429;
const RETRY_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Service {
    pub(super) process: Owned,
    /// Empty if it ended before it was ready.
    url: String,
    token: String,
}

pub(super) fn api_token(user: &Sandbox) -> String {
    user.run(&["token", "--api"]).exits(0).stdout.trim().to_owned()
}

impl Service {
    /// `jipsa` is a command that lacks only Jipsa's own arguments.
    pub(super) fn start(mut jipsa: Command, token: &str) -> Result<Self> {
        jipsa.args(["serve", "--port", "0", "--json"]).stdout(Stdio::piped());
        let mut process = Owned::spawn(&mut jipsa);
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().context("no pipe")?).read_line(&mut line)?;
        let address: Value = serde_json::from_str(&line).unwrap_or_default();
        let url = address["url"].as_str().unwrap_or_default().to_owned();
        Ok(Self { process, url, token: token.to_owned() })
    }

    /// Asks it to end, and tells how it did.
    pub(super) fn stop(mut self) -> Result<ExitStatus> {
        command("kill").arg(self.process.id().to_string()).status()?;
        Ok(self.process.wait()?)
    }

    pub(super) fn get(&self, path: &str) -> Result<Value> {
        self.send(Method::Get, path, &Value::Null)
    }

    /// The body of the response to a request that must succeed.
    pub(super) fn send(&self, method: Method, path: &str, body: &Value) -> Result<Value> {
        let send = || Ok(self.request(method.clone(), path, body)?.send()?);
        let response = patiently(send, |response| response.status_code == TOO_MANY)?;
        ensure!(response.status_code == 200, "{path}: {}", response.as_str()?);
        Ok(serde_json::from_slice(response.as_bytes())?)
    }

    /// Runs a turn, and returns its `done`. `hear` gets the turn's id with each event before that.
    pub(super) fn turn(
        &self,
        order: &Value,
        mut hear: impl FnMut(&str, &Value) -> Result<()>,
    ) -> Result<Value> {
        let send = || Ok(self.request(Method::Post, "/command", order)?.send_lazy()?);
        let response = patiently(send, |response| response.status_code == TOO_MANY)?;
        let id = response.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("jipsa-turn"));
        let id = id.with_context(|| format!("refused with {}", response.status_code))?.1.clone();
        for line in BufReader::new(response).lines() {
            match line?.strip_prefix("data:").map(serde_json::from_str::<Value>).transpose()? {
                Some(event) if event["type"] == "done" => return Ok(event),
                Some(event) => hear(&id, &event)?,
                None => {}
            }
        }
        bail!("a turn ended without `done`")
    }

    /// Answers an event, if it is a question.
    pub(super) fn answer(&self, event: &Value, answer: &str) -> Result<()> {
        if let Some(id) = event["id"].as_str().filter(|_| event["type"] == "confirm") {
            self.send(Method::Post, &format!("/confirm/{id}"), &json!({"answer": answer}))?;
        }
        Ok(())
    }

    pub(super) fn admits_to_mcp(&self, token: &str) -> Result<bool> {
        let request = authorized(minreq::get(format!("{}/mcp", self.url)), token);
        Ok(request.send()?.status_code != 401)
    }

    fn request(&self, method: Method, path: &str, body: &Value) -> Result<Request> {
        ensure!(!self.url.is_empty(), "the service didn't start");
        let request = Request::new(method, format!("{}/api{path}", self.url));
        let request = request.with_header("content-type", "application/json");
        Ok(authorized(request.with_body(body.to_string()), &self.token))
    }
}

fn authorized(request: Request, token: &str) -> Request {
    request.with_header("authorization", format!("Bearer {token}")).with_timeout(PATIENCE)
}

/// Asks once more after a wait, since a dozen clients can outrun the limit on requests.
fn patiently<T>(send: impl Fn() -> Result<T>, is_refused: impl Fn(&T) -> bool) -> Result<T> {
    let response = send()?;
    if !is_refused(&response) {
        return Ok(response);
    }
    std::thread::sleep(RETRY_AFTER);
    send()
}
