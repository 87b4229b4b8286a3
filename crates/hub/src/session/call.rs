//! One call, from its request to its result: progress, questions and further rounds.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::Mutex;
use rmcp::model::{ClientRequest, CustomRequest};
use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep};

use super::{Patience, Session};
use crate::fault::Fault;
use crate::{Attendant, Elicitation, Progress};

const MOST_ROUNDS: usize = 10;
/// Of the progress that comes faster than this, only some is passed on.
const PROGRESS_GAP: Duration = Duration::from_millis(100);
const POLLING: Duration = Duration::from_millis(250);

/// Who waits for a call, and for how long.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub(crate) attendant: &'a dyn Attendant,
    pub(crate) patience: Patience,
}

struct Call<'a> {
    session: &'a Session,
    attendant: &'a dyn Attendant,
    /// When the server last showed life, by the session's clock.
    heard: Mutex<Duration>,
}

impl Session {
    /// Sends a request that may take long or need the user.
    pub(crate) async fn call(
        &self,
        method: &str,
        params: Value,
        Caller { attendant, patience }: Caller<'_>,
    ) -> Result<Value, Fault> {
        let clock = &self.desk.clock;
        let started = clock.now();
        let call = Call { session: self, attendant, heard: started.into() };
        let last_moment = started.saturating_add(patience.total);
        let deadline = || call.heard.lock().saturating_add(patience.silence).min(last_moment);
        tokio::select! {
            biased;
            () = clock.reach(deadline) => {
                self.suspect();
                let is_overlong = clock.now() >= last_moment;
                Err(Fault::TimedOut(if is_overlong { patience.total } else { patience.silence }))
            }
            outcome = call.rounds(method, params) => {
                outcome.inspect(|_| self.was_called.store(true, Ordering::Relaxed))
            }
        }
    }
}

impl Call<'_> {
    /// In the newer generation a server asks by answering `input_required`, and is called again.
    async fn rounds(&self, method: &str, params: Value) -> Result<Value, Fault> {
        let mut next = params.clone();
        for _ in 0..MOST_ROUNDS {
            let result = self.request(method, next).await?;
            match result["resultType"].as_str() {
                Some("input_required") => {}
                Some("task") => return self.follow(result).await,
                _ => return Ok(result),
            }
            next = params.clone();
            match self.answer_all(&result["inputRequests"], &mut BTreeSet::new()).await? {
                answers if answers.is_empty() => sleep(POLLING).await,
                answers => next["inputResponses"] = answers.into(),
            }
            if let Some(state) = result.get("requestState") {
                next["requestState"] = state.clone();
            }
        }
        Err(Fault::Unintelligible(format!("`input_required` {MOST_ROUNDS} times over")))
    }

    async fn request(&self, method: &str, params: Value) -> Result<Value, Fault> {
        let desk = &self.session.desk;
        let mut news = desk.progress.subscribe();
        let mut pending = self.session.send(method, params).await?;
        let mut quiet_until = Instant::now();
        loop {
            tokio::select! {
                biased;
                news = news.recv() => {
                    let news = news.ok().filter(|it| it.progress_token == pending.progress_token);
                    if let Some(news) = news.filter(|_| Instant::now() >= quiet_until) {
                        quiet_until = Instant::now() + PROGRESS_GAP;
                        self.heard();
                        let (progress, total, message) = (news.progress, news.total, news.message);
                        self.attendant.progress(Progress { progress, total, message });
                    }
                }
                reply = self.session.reply(&mut pending) => return self.session.judge(reply).await,
                Some((params, reply)) = desk.next_question() => {
                    // The server may have stopped waiting, before the question or during it.
                    if !reply.is_closed() {
                        reply.send(self.answer(&params).await).ok();
                    }
                }
            }
        }
    }

    /// Polls the task that the server has made of the call.
    async fn follow(&self, mut task: Value) -> Result<Value, Fault> {
        let which = json!({"taskId": task["taskId"]});
        let mut open = OpenTask { session: self.session, which: Some(which.clone()) };
        let mut answered = BTreeSet::new();
        loop {
            let interval = task["pollIntervalMs"].as_u64().map(Duration::from_millis);
            sleep(interval.unwrap_or_default().max(POLLING)).await;
            task = self.session.request("tasks/get", which.clone()).await?;
            self.heard();
            if let Some(status @ ("completed" | "failed" | "cancelled")) = task["status"].as_str() {
                open.which = None;
                let cause = task["error"]["message"].as_str().unwrap_or(status).to_owned();
                return task.get("result").cloned().ok_or(Fault::Answered(cause));
            }
            let answers = self.answer_all(&task["inputRequests"], &mut answered).await?;
            if !answers.is_empty() {
                let update = json!({"taskId": which["taskId"], "inputResponses": answers});
                self.session.request("tasks/update", update).await?;
            }
        }
    }

    async fn answer_all(
        &self,
        requests: &Value,
        answered: &mut BTreeSet<String>,
    ) -> Result<Map<String, Value>, Fault> {
        let mut answers = Map::new();
        for (key, request) in requests.as_object().into_iter().flatten() {
            if request["method"] != "elicitation/create" {
                return Err(Fault::Unintelligible(format!("it asks for {}", request["method"])));
            } else if answered.insert(key.clone()) {
                answers.insert(key.clone(), self.answer(&request["params"]).await);
            }
        }
        Ok(answers)
    }

    async fn answer(&self, params: &Value) -> Value {
        let question = Elicitation::new(&self.session.server, params);
        let asking = async { self.attendant.reply(&question).await };
        let reply = self.session.desk.clock.stopped_for(asking).await;
        self.heard();
        question.result(reply)
    }

    fn heard(&self) {
        *self.heard.lock() = self.session.desk.clock.now();
    }
}

/// A task that is cancelled at its server when nobody waits for it any more.
struct OpenTask<'a> {
    session: &'a Session,
    which: Option<Value>,
}

impl Drop for OpenTask<'_> {
    fn drop(&mut self) {
        if let Some(which) = self.which.take() {
            let cancel =
                ClientRequest::CustomRequest(CustomRequest::new("tasks/cancel", Some(which)));
            let peer = self.session.peer.clone();
            self.session.cancellations.spawn(async move { peer.send_request(cancel).await });
        }
    }
}
