//! The address guard, with names that resolve to this test's own loopback servers.

#![allow(clippy::unwrap_used)]

use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicUsize, Ordering};

use futures::FutureExt;
use jipsa_fetch::guard::{Refusal, Resolver};
use jipsa_messages::Lang;
use jipsa_store::Home;
use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use super::*;
use crate::route::Route;
use crate::scrubber::Scrubber;

/// These tests' guard takes the one for public and the other for private.
const PUBLIC: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 1);
const PRIVATE: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);

/// A socket that must never be connected to.
struct Tripwire(TcpListener);

impl Tripwire {
    fn at(address: Ipv4Addr) -> Self {
        let listener = TcpListener::bind((address, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn url(&self, base: &str) -> String {
        format!("{base}:{}/", self.0.local_addr().unwrap().port())
    }

    fn is_untouched(&self) -> bool {
        self.0.accept().is_err()
    }
}

fn resolving(answer: impl Fn(&str) -> Vec<Ipv4Addr> + Send + Sync + 'static) -> Resolver {
    Arc::new(move |host| {
        let addresses = answer(&host).into_iter().map(IpAddr::from).collect();
        async { Ok(addresses) }.boxed()
    })
}

/// A guard under which `public.test` is reached without TLS, and every other name is private.
fn lenient() -> Guard {
    let resolver = resolving(|host| vec![if host == "public.test" { PUBLIC } else { PRIVATE }]);
    Guard { resolver, admits: |address| address == PUBLIC, needs_tls: false, proxy: None }
}

/// Serves JSON by path, and sends any other request on to `elsewhere` or else refuses it.
fn serve(elsewhere: Option<String>, documents: impl FnOnce(&str) -> Value) -> String {
    let server = Server::http((PUBLIC, 0)).unwrap();
    let origin = format!("http://public.test:{}", server.server_addr().to_ip().unwrap().port());
    let documents = documents(&origin);
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let response = match (documents.get(request.url()), &elsewhere) {
                (Some(document), _) => Response::from_string(document.to_string()),
                (None, None) => Response::from_string("").with_status_code(401),
                (None, Some(url)) => Response::from_string("")
                    .with_status_code(307)
                    .with_header(Header::from_bytes("Location", url.as_str()).unwrap()),
            };
            let close = Header::from_bytes("Connection", "close").unwrap();
            request.respond(response.with_header(close)).ok();
        }
    });
    origin
}

fn remote(entry: Value, guard: Guard) -> (Remote, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let vault = Vault::new(&Home::at(folder.path()).unwrap(), "s");
    (Remote::new("s", Entry::parse("s", &entry).unwrap(), guard, vault).unwrap(), folder)
}

async fn fault_of(entry: Value, guard: Guard) -> Fault {
    let (remote, _home) = remote(entry, guard);
    Route::Remote(remote.into(), None).open("s", None, &Scrubber::default()).await.err().unwrap()
}

#[tokio::test]
async fn a_name_is_refused_if_any_of_its_addresses_is_private() {
    let wire = Tripwire::at(PUBLIC);
    let real = Guard { resolver: resolving(|_| vec![PUBLIC]), ..Guard::new(false) };
    let mixed = Guard { resolver: resolving(|_| vec![PUBLIC, PRIVATE]), ..lenient() };
    for guard in [real, mixed] {
        let fault = fault_of(json!({"url": wire.url("https://mcp.test")}), guard).await;
        assert!(
            matches!(&fault, Fault::Barred(Refusal::Private(host)) if host == "mcp.test"),
            "{fault:?}"
        );
    }
    assert!(wire.is_untouched());
}

#[tokio::test]
async fn plain_http_is_refused_before_any_look_up() {
    let guard = Guard { resolver: resolving(|host| panic!("{host}")), ..Guard::new(false) };
    assert!(matches!(
        fault_of(json!({"url": "http://mcp.test"}), guard).await,
        Fault::Barred(Refusal::PlainHttp(_))
    ));
}

#[tokio::test]
async fn a_name_that_turns_private_is_refused_at_the_next_connection() {
    let look_ups = AtomicUsize::new(0);
    let turning = move |_: &str| match look_ups.fetch_add(1, Ordering::Relaxed) {
        0 => vec![PUBLIC],
        _ => vec![PRIVATE],
    };
    // It hangs up, so the next dialect is tried on a new connection.
    let listener = TcpListener::bind((PUBLIC, 0)).unwrap();
    let url = format!("http://mcp.test:{}", listener.local_addr().unwrap().port());
    std::thread::spawn(move || listener.accept().map(drop));
    let fault =
        fault_of(json!({"url": url}), Guard { resolver: resolving(turning), ..lenient() }).await;
    assert!(matches!(fault, Fault::Barred(Refusal::Private(_))), "{fault:?}");
}

#[tokio::test]
async fn no_redirect_leads_to_another_origin() {
    for (address, base) in [
        (PRIVATE, "http://private.test"),
        (PRIVATE, "http://127.0.0.2"),
        (PUBLIC, "http://public.test"),
    ] {
        let wire = Tripwire::at(address);
        let origin = serve(Some(wire.url(base)), |_| json!({}));
        let oauth = json!({"clientId": "id", "clientSecret": "secret", "tokenUrl": origin});
        for entry in [
            json!({"url": origin, "headers": {"X-Api-Key": "key"}}),
            json!({"url": origin, "type": "sse"}),
            json!({"url": origin, "oauth": oauth}),
        ] {
            let (remote, _home) = remote(entry.clone(), lenient());
            let transport = serde_json::from_value(entry["type"].clone()).unwrap();
            let fault = Route::Remote(remote.into(), transport)
                .open("s", None, &Scrubber::default())
                .await
                .err();
            assert!(
                matches!(fault, Some(Fault::Barred(Refusal::Redirected(_)))),
                "{entry}: {fault:?}"
            );
        }
        assert!(wire.is_untouched());
    }
}

#[tokio::test]
async fn a_private_token_url_is_refused() {
    let wire = Tripwire::at(PRIVATE);
    for base in ["http://private.test", "http://127.0.0.2"] {
        let oauth = json!({"clientId": "id", "clientSecret": "secret", "tokenUrl": wire.url(base)});
        let entry = json!({"url": serve(None, |_| json!({})), "oauth": oauth});
        assert!(matches!(fault_of(entry, lenient()).await, Fault::Barred(Refusal::Private(_))));
    }
    assert!(wire.is_untouched());
}

#[tokio::test]
async fn every_endpoint_that_discovery_names_is_judged() {
    let wire = Tripwire::at(PRIVATE);
    for private in ["issuer", "registration_endpoint", "authorization_endpoint", "token_endpoint"] {
        let origin = serve(None, |origin| {
            let url = |key: &str, path: &str| match key == private {
                true => wire.url("http://private.test"),
                false => format!("{origin}{path}"),
            };
            json!({
                "/.well-known/oauth-protected-resource":
                    {"resource": origin, "authorization_servers": [url("issuer", "")]},
                "/.well-known/oauth-authorization-server": {
                    "issuer": origin,
                    "registration_endpoint": url("registration_endpoint", "/register"),
                    "authorization_endpoint": url("authorization_endpoint", "/authorize"),
                    "token_endpoint": url("token_endpoint", "/token"),
                    "code_challenge_methods_supported": ["S256"],
                },
                "/register": {"client_id": "id", "redirect_uris": []},
            })
        });
        let browser = |page: &str| {
            assert_eq!(private, "token_endpoint", "the browser was opened");
            let asked: HashMap<_, _> =
                Url::parse(page).unwrap().query_pairs().into_owned().collect();
            let back = format!("{}?code=c&state={}", asked["redirect_uri"], asked["state"]);
            tokio::spawn(Guard::new(true).client().unwrap().get(back).send());
        };
        let (remote, _home) = remote(json!({"url": origin}), lenient());
        let outcome = remote.credentials().await.unwrap().unwrap().sign_in(Lang::En, browser).await;
        assert!(
            matches!(outcome, Err(Fault::Barred(Refusal::Private(_)))),
            "{private}: {outcome:?}"
        );
    }
    assert!(wire.is_untouched());
}
