//! Sorts each provider's errors into the few kinds that a user can act on.

use std::time::Duration;

use genai::webc;
use jipsa_fetch::root_cause;
use jipsa_messages::{Cure, Problem, problem};
use jipsa_secrets::HIDDEN;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::Target;

const LONGEST_CAUSE: usize = 300;

#[derive(Debug)]
pub(crate) enum Failure {
    BadKey,
    QuotaSpent,
    RateLimited(Option<Duration>),
    Overloaded(u16, Option<Duration>),
    UnknownModel,
    Refused(String),
    Rejected(String),
    Unreachable(String),
    Unreadable,
    /// With the server's words, if it gave any.
    BrokenOff(Option<String>),
    TimedOut,
}

impl Failure {
    /// How long to wait before another try, if one could help.
    pub(crate) fn wait(&self, back_off: Duration) -> Option<Duration> {
        match self {
            Self::RateLimited(hint) | Self::Overloaded(_, hint) => Some(hint.unwrap_or(back_off)),
            Self::Unreachable(_) => Some(back_off),
            _ => None,
        }
    }

    pub(crate) fn problem(self, target: &Target) -> Problem {
        let model = &target.model;
        let provider = model.provider.id();
        // Servers quote what they were sent.
        let safe = |cause: String| -> String {
            let key = target.key.as_deref().filter(|key| !key.is_empty());
            let cause = key.map_or(cause.clone(), |key| cause.replace(key, HIDDEN));
            cause.chars().take(LONGEST_CAUSE).collect()
        };
        match self {
            Self::BadKey => {
                let given = if target.key.is_some() { "sent" } else { "none" };
                problem!("model_bad_key", provider = provider, given = given, host = target.host())
                    .with_cure(Cure::EnterKey)
            }
            Self::QuotaSpent => {
                problem!("model_quota_spent", provider = provider).with_cure(Cure::SetUpModel)
            }
            Self::RateLimited(hint) => {
                let seconds = hint.map_or(60, |hint| hint.as_secs().max(1));
                problem!("model_rate_limited", provider = provider, seconds = seconds)
            }
            Self::Overloaded(status, _) => {
                problem!("model_overloaded", provider = provider, status = status)
            }
            Self::UnknownModel => {
                problem!(Rejected: "model_unknown", model = model).with_cure(Cure::ChooseModel)
            }
            Self::Refused(cause) => problem!(Blocked: "model_refused", cause = safe(cause)),
            Self::Rejected(cause) => {
                problem!(Rejected: "model_rejected", model = model, cause = safe(cause))
                    .with_cure(Cure::SetUpModel)
            }
            Self::Unreachable(cause) => {
                problem!("model_unreachable", model = model, cause = safe(cause))
                    .with_cure(Cure::SetUpModel)
            }
            Self::Unreadable => {
                problem!(Rejected: "model_unreadable", model = model).with_cure(Cure::SetUpModel)
            }
            Self::BrokenOff(cause) => {
                problem!(
                    "model_broke_off",
                    model = model,
                    cause = cause.map_or("none".into(), safe)
                )
            }
            Self::TimedOut => {
                problem!("model_timed_out", model = model, seconds = target.timeout.as_secs())
            }
        }
    }

    /// The same failure, after some of the answer has come. The user may have seen that part, so
    /// the request can't be made again.
    pub(crate) fn midway(self) -> Self {
        match self {
            Self::Rejected(cause) => Self::BrokenOff(Some(cause)),
            Self::Refused(_) | Self::BrokenOff(_) | Self::TimedOut => self,
            _ => Self::BrokenOff(None),
        }
    }

    /// The refusal or error in a body that came with status 200.
    pub(crate) fn within(body: &Value) -> Option<Self> {
        refusal(body).map(Self::Refused).or_else(|| complaint(body).map(Self::Rejected))
    }

    /// A body that came with status 200, and is no reply.
    pub(crate) fn of_no_reply(body: &str) -> Self {
        let body = body.trim();
        match serde_json::from_str(body) {
            Ok(json) => Self::within(&json).unwrap_or(Self::Unreadable),
            Err(_) if body.starts_with(char::is_alphabetic) => Self::Rejected(body.to_owned()),
            Err(_) => Self::Unreadable,
        }
    }

    pub(crate) fn of_response(status: u16, headers: &HeaderMap, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let error = json.get(0).unwrap_or(&json).get("error").unwrap_or(&json);
        let message = complaint(&json).unwrap_or_else(|| body.to_owned());
        let says = |marks: &[&str]| marks.iter().any(|mark| body.contains(mark));
        let hint = retry_hint(headers, error);
        match status {
            401 => Self::BadKey,
            400 if says(&["API_KEY_INVALID"]) => Self::BadKey,
            402 => Self::QuotaSpent,
            400 | 429 if says(&["insufficient_quota", "PerDay", "per day", "credit balance"]) => {
                Self::QuotaSpent
            }
            429 => Self::RateLimited(hint),
            400 if says(&["model_not_found", "model_decommissioned"]) => Self::UnknownModel,
            404 if body.to_lowercase().contains("model") => Self::UnknownModel,
            408 | 500.. => Self::Overloaded(status, hint),
            _ => Self::Rejected(format!("HTTP {status}: {}", message.trim())),
        }
    }
}

impl From<genai::Error> for Failure {
    fn from(error: genai::Error) -> Self {
        use genai::Error as E;
        match error {
            E::HttpError { status, headers, body, .. }
            | E::WebModelCall {
                webc_error: webc::Error::ResponseFailedStatus { status, headers, body },
                ..
            } => Self::of_response(status.as_u16(), &headers, &body),
            E::WebModelCall { webc_error: webc::Error::Reqwest(error), .. } => {
                Self::Unreachable(root_cause(&error))
            }
            E::WebStream { error, .. } => match error.downcast::<genai::Error>() {
                Ok(inner) => Self::from(*inner),
                Err(error) => Self::Unreachable(root_cause(&*error)),
            },
            E::WebModelCall {
                webc_error: webc::Error::ResponseFailedNotJson { body, .. }, ..
            } => Self::of_no_reply(&body),
            E::ChatResponseGeneration { response_body: body, .. } => {
                Self::within(&body).unwrap_or(Self::Unreadable)
            }
            E::ChatResponse { body, .. } => Self::within(&body).unwrap_or(Self::Unreadable),
            // How genai passes on the words of a response that failed in mid-stream.
            E::StreamParse { serde_error, .. } if serde_error.is_data() => {
                Self::Rejected(serde_error.to_string())
            }
            _ => Self::Unreadable,
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(root_cause(&error.without_url()))
    }
}

/// What a server says is wrong, in any of the places where servers say it.
fn complaint(body: &Value) -> Option<String> {
    let body = body.get(0).unwrap_or(body);
    let words = |value: &Value| {
        let text = value.as_str().or(value["message"].as_str()).map(str::trim);
        let whole = || value.as_object().filter(|it| !it.is_empty()).map(|_| value.to_string());
        text.map(String::from).or_else(whole).filter(|words| !words.is_empty())
    };
    let loose = || {
        let fields = ["detail", "message", "msg"].map(|name| body[name].as_str());
        fields.into_iter().flatten().next().filter(|_| body["choices"][0].is_null())
    };
    let errors = [&body["error"], &body["errors"][0], &body["choices"][0]["error"]];
    errors.into_iter().find_map(words).or_else(|| loose().map(String::from))
}

fn refusal(body: &Value) -> Option<String> {
    let responses_api = || {
        let outputs = body["output"].as_array()?;
        outputs.iter().find_map(|output| output.pointer("/content/0/refusal"))
    };
    let blocked = body.pointer("/candidates/0/finishReason").filter(|reason| {
        matches!(reason.as_str(), Some("SAFETY" | "PROHIBITED_CONTENT" | "BLOCKLIST" | "SPII"))
    });
    let reason = body
        .pointer("/choices/0/message/refusal")
        .or_else(|| body.pointer("/choices/0/delta/refusal"))
        .or_else(responses_api)
        .or_else(|| body.pointer("/promptFeedback/blockReason"))
        .or(blocked);
    reason?.as_str().filter(|reason| !reason.is_empty()).map(String::from)
}

/// OpenAI, Groq and Anthropic put the wait in a header, Gemini in the body.
fn retry_hint(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
    let in_body = || {
        let details = error["details"].as_array()?;
        details
            .iter()
            .find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s')?.parse().ok())
    };
    let seconds = header("retry-after-ms")
        .map(|ms| ms / 1000.0)
        .or(header("retry-after"))
        .or_else(in_body)?;
    Duration::try_from_secs_f64(seconds).ok()
}
