//! Puts the gate's question to the user through the client.
//!
//! Up to 2025-11-25 the server asks in the middle of the call. From 2026-07-28 it ends the call
//! with the question, and the client calls again with the answer.

use std::collections::VecDeque;
use std::future::pending;
use std::time::Duration;

use jipsa_gate::{Answer, Question};
use jipsa_messages::{Lang, Problem, message, problem};
use parking_lot::Mutex;
use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, ElicitRequest, ElicitRequestParams, ElicitationAction,
    ElicitationSchema, InputRequest, InputRequiredResult, ProtocolVersion,
};
use rmcp::service::RequestContext;
use serde_json::{Value, json};
use tokio::sync::SetOnce;
use uuid::Uuid;

const KEY: &str = "approval";
const MOST_OPEN: usize = 100;
const PATIENCE: Duration = Duration::from_secs(10 * 60);

/// The questions that are out with clients, each with the very call that it is about.
#[derive(Default)]
pub(super) struct Approvals(Mutex<VecDeque<(String, Value)>>);

/// The asking for one call.
pub(super) struct Approval<'a> {
    open: &'a Approvals,
    request: &'a CallToolRequestParams,
    context: &'a RequestContext<RoleServer>,
    lang: Lang,
    deferred: SetOnce<InputRequiredResult>,
    unasked: SetOnce<Problem>,
}

pub(super) enum Verdict<T> {
    Ended(T),
    Deferred(InputRequiredResult),
    NobodyToAsk(Problem),
}

impl Approvals {
    pub(super) fn begin<'a>(
        &'a self,
        request: &'a CallToolRequestParams,
        context: &'a RequestContext<RoleServer>,
        lang: Lang,
    ) -> Approval<'a> {
        Approval {
            open: self,
            request,
            context,
            lang,
            deferred: SetOnce::new(),
            unasked: SetOnce::new(),
        }
    }

    fn issue(&self, call: Value) -> String {
        let (state, mut open) = (Uuid::new_v4().to_string(), self.0.lock());
        if open.len() == MOST_OPEN {
            open.pop_front();
        }
        open.push_back((state.clone(), call));
        state
    }

    /// A state is good once, and only for the call that it was issued for.
    fn redeem(&self, state: &str, call: &Value) -> bool {
        let mut open = self.0.lock();
        let at = open.iter().position(|(issued, _)| issued == state);
        at.and_then(|at| open.remove(at)).is_some_and(|(_, asked)| asked == *call)
    }
}

impl Approval<'_> {
    /// Runs a call whose questions go to [`Self::ask`].
    pub(super) async fn around<T>(&self, call: impl Future<Output = T>) -> Verdict<T> {
        tokio::select! {
            question = self.deferred.wait() => Verdict::Deferred(question.clone()),
            result = call => self.unasked.get().cloned().map_or(Verdict::Ended(result), Verdict::NobodyToAsk),
        }
    }

    pub(super) async fn ask(&self, question: Question) -> Answer {
        let why = question.why(self.lang);
        if !self.can_elicit() {
            self.unasked.set(problem!("approval_needed", tool = question.tool, why = why)).ok();
            return Answer::No;
        }
        let arguments = json!(question.calls.first());
        let message = message!("approval_asks", tool = question.tool, args = arguments, why = why);
        let form = ElicitRequestParams::FormElicitationParams {
            meta: None,
            message: message.render(self.lang),
            requested_schema: ElicitationSchema::new(Default::default()),
        };
        let is_accepted = if self.context.protocol_version() >= Some(ProtocolVersion::V_2026_07_28)
        {
            self.ask_between_calls(form).await
        } else {
            let reply = self.context.peer.create_elicitation_with_timeout(form, Some(PATIENCE));
            reply.await.is_ok_and(|reply| reply.action == ElicitationAction::Accept)
        };
        if is_accepted { Answer::Once } else { Answer::No }
    }

    async fn ask_between_calls(&self, form: ElicitRequestParams) -> bool {
        let CallToolRequestParams { name, arguments, request_state, input_responses, .. } =
            self.request;
        let call = json!([name, arguments]);
        let reply = input_responses.as_ref().and_then(|replies| replies.get(KEY));
        if let (Some(state), Some(reply)) = (request_state, reply)
            && self.open.redeem(state, &call)
        {
            return reply["action"] == "accept";
        }
        let questions = [(KEY.to_owned(), InputRequest::Elicitation(ElicitRequest::new(form)))];
        let result = InputRequiredResult::new(Some(questions.into()), Some(self.open.issue(call)));
        self.deferred.set(result).ok();
        // `around` drops the call now, before it can be logged as declined.
        pending().await
    }

    /// A client that names no mode means forms.
    pub(super) fn can_elicit(&self) -> bool {
        let modes = self.context.client_capabilities().and_then(|it| it.elicitation);
        modes.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
    }
}
