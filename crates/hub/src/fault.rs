//! What can go wrong with a server, before it is put into words.

use std::error::Error;
use std::iter::successors;
use std::time::Duration;

use jipsa_fetch::guard::Refusal::{self, PlainHttp, Private, Redirected, Unreachable};
use jipsa_fetch::root_cause;
use jipsa_messages::{Cure, Problem, problem};
use rmcp::service::ClientInitializeError;
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;
use rmcp::{ErrorData, ServiceError};

/// No message may be longer. It is rmcp's own limit, too.
pub(crate) const LARGEST_MESSAGE: usize = 16 * 1024 * 1024;
const LONGEST_CAUSE: usize = 1500;

/// Its texts may come from the server and quote a secret, so it is shown only as a [`Problem`].
#[derive(Debug, Clone, thiserror::Error)]
#[error("a server's fault")]
pub(crate) enum Fault {
    CommandMissing(String),
    NotStarted(String),
    /// The connection ended before the answer came.
    Stopped(String),
    /// It keeps crashing, and is not started again before this time has passed.
    Resting(Duration),
    TimedOut(Duration),
    /// It answered with an error.
    Answered(String),
    /// It knew neither the session nor the next one, in which the request was sent again.
    TurnedAwayTwice(String),
    /// It refused a call without showing that the tool had not run. A second try may well work.
    MayHaveRun(String),
    Unintelligible(String),
    TooLarge,
    /// The guard let no request go there, or the host can't be reached.
    Barred(Refusal),
    NeedsSignIn,
    /// Its issuer doesn't let clients register themselves.
    NeedsClientId,
    /// It refused the credentials in its settings.
    Rejected(String),
    /// No token was to be had.
    SignIn(String),
    /// A problem on Jipsa's own side.
    Own(Problem),
}

impl Fault {
    /// `stderr` is the end of what a local server wrote there.
    pub(crate) fn explain(
        self,
        server: &str,
        stderr: &str,
        scrub: impl Fn(&str) -> String,
    ) -> Problem {
        let clean = |cause: &str| {
            let mut cause = scrub(cause.trim());
            cause.truncate(cause.floor_char_boundary(LONGEST_CAUSE));
            cause
        };
        let stderr = if stderr.is_empty() { String::new() } else { format!("\n{}", scrub(stderr)) };
        let cure = self.cure(server.to_owned());
        let problem = match self {
            Self::CommandMissing(command) => {
                problem!("server_command_missing", server = server, command = clean(&command))
            }
            Self::NotStarted(cause) => {
                problem!("server_not_started", server = server, cause = clean(&cause) + &stderr)
            }
            Self::Stopped(cause) => {
                problem!("server_stopped", server = server, cause = clean(&cause) + &stderr)
            }
            Self::Resting(wait) => {
                let seconds = wait.as_secs() + 1;
                problem!("server_resting", server = server, seconds = seconds, stderr = stderr)
            }
            Self::TimedOut(waited) => {
                let seconds = waited.as_secs_f64();
                problem!("server_timed_out", server = server, seconds = seconds, stderr = stderr)
            }
            Self::Answered(cause) => {
                problem!("server_error", server = server, cause = clean(&cause))
            }
            Self::TurnedAwayTwice(cause) => {
                problem!("server_turned_away", server = server, cause = clean(&cause))
            }
            Self::MayHaveRun(cause) => {
                problem!("server_may_have_run", server = server, cause = clean(&cause))
            }
            Self::Unintelligible(cause) => {
                problem!("server_unintelligible", server = server, cause = clean(&cause))
            }
            Self::TooLarge => {
                problem!("server_reply_too_large", server = server, mib = LARGEST_MESSAGE >> 20)
            }
            Self::Barred(Private(host)) => {
                problem!(Refused: "server_address_private", server = server, host = host)
            }
            Self::Barred(PlainHttp(host)) => {
                problem!(Refused: "server_not_https", server = server, host = host)
            }
            Self::Barred(Unreachable { host, cause }) => {
                problem!("server_unreachable", server = server, host = host, cause = clean(&cause))
            }
            Self::Barred(Redirected(url)) => {
                problem!(Refused: "server_redirected", server = server, url = clean(&url))
            }
            Self::NeedsClientId => problem!("login_needs_client_id"),
            Self::NeedsSignIn => problem!("server_needs_login", server = server),
            Self::Rejected(cause) => {
                problem!("server_rejected_credentials", server = server, cause = clean(&cause))
            }
            Self::SignIn(cause) => {
                problem!("server_login_failed", server = server, cause = clean(&cause))
            }
            Self::Own(problem) => return problem,
        };
        problem.with_cure(cure)
    }

    fn cure(&self, server: String) -> Cure {
        match self {
            Self::Barred(Private(_) | PlainHttp(_)) => Cure::AllowPrivate { server },
            Self::Barred(Redirected(_)) | Self::Rejected(_) => Cure::EditServer { server },
            Self::NeedsSignIn => Cure::SignIn { server },
            Self::NeedsClientId => Cure::SetClientId { server },
            _ => Cure::TestServer { server },
        }
    }

    /// The fault of ours that a library has wrapped in errors of its own.
    pub(crate) fn within(error: &(dyn Error + 'static)) -> Option<Self> {
        successors(Some(error), |&error| error.source()).find_map(|it| {
            let refusal = it.downcast_ref::<Refusal>().cloned();
            refusal.map(Self::from).or_else(|| it.downcast_ref().cloned())
        })
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self::Own(problem)
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Barred(refusal)
    }
}

impl From<ErrorData> for Fault {
    fn from(error: ErrorData) -> Self {
        // A server may refuse a call until the user has been to these addresses.
        let visits = error.data.as_ref().and_then(|data| data["elicitations"].as_array());
        let urls = visits.into_iter().flatten().filter_map(|visit| visit["url"].as_str());
        Self::Answered([&*error.message].into_iter().chain(urls).collect::<Vec<_>>().join(" "))
    }
}

impl From<ServiceError> for Fault {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::McpError(error) => error.into(),
            ServiceError::TransportSend(error) => error.into(),
            ServiceError::TransportClosed => Self::Stopped(error.to_string()),
            ServiceError::Cancelled { .. } => Self::Answered(error.to_string()),
            error => Self::Unintelligible(error.to_string()),
        }
    }
}

impl From<ClientInitializeError> for Fault {
    fn from(error: ClientInitializeError) -> Self {
        match error {
            ClientInitializeError::JsonRpcError(error) => error.into(),
            ClientInitializeError::TransportError { error, .. } => error.into(),
            ClientInitializeError::ConnectionClosed(_) => Self::Stopped(error.to_string()),
            error => Self::Unintelligible(error.to_string()),
        }
    }
}

impl From<DynamicTransportError> for Fault {
    fn from(DynamicTransportError { error, .. }: DynamicTransportError) -> Self {
        match error.downcast::<StreamableHttpError<Self>>() {
            Ok(error) => (*error).into(),
            Err(error) => Self::within(&*error).unwrap_or_else(|| Self::Stopped(error.to_string())),
        }
    }
}

impl From<StreamableHttpError<Self>> for Fault {
    fn from(error: StreamableHttpError<Self>) -> Self {
        match error {
            StreamableHttpError::Client(fault) => fault,
            StreamableHttpError::UnexpectedContentType(kind) => {
                Self::Unintelligible(format!("Content-Type: {}", kind.unwrap_or_default()))
            }
            StreamableHttpError::ServerDoesNotSupportSse => Self::Answered("HTTP 405".into()),
            error => Self::Stopped(error.to_string()),
        }
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        let host = error.url().and_then(url::Url::host_str).unwrap_or_default().to_owned();
        Self::within(&error).unwrap_or_else(|| match error.status() {
            Some(status) => Self::Answered(format!("HTTP {status}")),
            None if error.is_connect() => Unreachable { host, cause: root_cause(&error) }.into(),
            None => Self::Stopped(root_cause(&error)),
        })
    }
}
