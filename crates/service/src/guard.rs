//! Who may call. Every request passes here first, whatever its path.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use jipsa_app::service::{Audience, Sessions, Tokens};
use jipsa_messages::{Cure, Problem, problem};
use jipsa_store::Home;
use parking_lot::Mutex;

use crate::failure::Failure;
use crate::page;

const HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];
const WINDOW: Duration = Duration::from_secs(10);
const MOST_REQUESTS: u32 = 2_000;
const MOST_BAD_TOKENS: u32 = 100;

pub(crate) struct Guard {
    tokens: Tokens,
    sessions: Arc<Sessions>,
    origins: [String; 2],
    /// Each kind of caller has its own allowance, so that none can shut out another.
    mcp: Allowance,
    api: Allowance,
    sign_ins: Allowance,
    strangers: Allowance,
}

/// So many requests in each [`WINDOW`].
struct Allowance {
    most: u32,
    used: Mutex<(Instant, u32)>,
}

pub(crate) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let (headers, path) = (request.headers(), request.uri().path());
    let audience = if path == "/mcp" { Audience::Mcp } else { Audience::Api };
    guard.check_source(headers, audience)?;
    match path {
        "/api/session" => guard.sign_ins.spend()?,
        // A page asks this before each request, so a limit would let anyone shut it out.
        "/api/session/proof" => {}
        path if page::has(path) => {}
        _ => guard.check_token(headers, audience)?,
    }
    let mut response = next.run(request).await;
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

impl Guard {
    pub(crate) fn new(home: &Home, sessions: Arc<Sessions>, port: u16) -> Self {
        Self {
            tokens: Tokens::of(home),
            sessions,
            origins: HOSTS.map(|host| format!("http://{host}:{port}")),
            mcp: Allowance::new(MOST_REQUESTS),
            api: Allowance::new(MOST_REQUESTS),
            sign_ins: Allowance::new(MOST_BAD_TOKENS),
            strangers: Allowance::new(MOST_BAD_TOKENS),
        }
    }

    fn check_source(&self, headers: &HeaderMap, audience: Audience) -> Result<(), Problem> {
        // A page whose name was pointed at this computer still sends that name. The port may be a
        // tunnel's.
        let host = only(headers, &HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !HOSTS.iter().any(|own| own.eq_ignore_ascii_case(name)) || port.parse::<u16>().is_err() {
            return Err(problem!(Refused: "host_refused"));
        }
        let is_own = |origin: &str| self.origins.iter().any(|own| own == origin);
        let is_own_page = audience == Audience::Api && only(headers, &ORIGIN).is_some_and(is_own);
        if headers.contains_key(ORIGIN) && !is_own_page {
            return Err(problem!(Refused: "origin_refused"));
        }
        Ok(())
    }

    fn check_token(&self, headers: &HeaderMap, audience: Audience) -> Result<(), Problem> {
        let credentials = only(headers, &AUTHORIZATION).and_then(|value| value.split_once(' '));
        let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let is_valid = token.map(|(_, token)| token.trim()).is_some_and(|token| {
            self.tokens.accepts(audience, token)
                || audience == Audience::Api && self.sessions.accepts(token)
        });
        match audience {
            _ if !is_valid => self
                .strangers
                .spend()
                .and(Err(problem!(Unauthorized: "token_refused").with_cure(Cure::GetToken))),
            Audience::Mcp => self.mcp.spend(),
            Audience::Api => self.api.spend(),
        }
    }
}

impl Allowance {
    fn new(most: u32) -> Self {
        Self { most, used: Mutex::new((Instant::now(), 0)) }
    }

    fn spend(&self) -> Result<(), Problem> {
        let (since, count) = &mut *self.used.lock();
        if since.elapsed() > WINDOW {
            (*since, *count) = (Instant::now(), 0);
        }
        *count = count.saturating_add(1);
        if *count > self.most { Err(problem!(Busy: "too_many_requests")) } else { Ok(()) }
    }
}

/// A header's text, unless it was sent twice.
fn only<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}
