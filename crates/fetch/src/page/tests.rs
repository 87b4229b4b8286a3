//! Every name here resolves to a loopback server of the test's own.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use futures::FutureExt;
use tiny_http::{Header, Response, Server};

use super::*;
use crate::proxy::Proxy;

/// These tests' guard takes the one for public and the other for private.
const PUBLIC: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 1);
const PRIVATE: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);

fn guard() -> Guard {
    let resolver = Arc::new(|host: String| {
        let address = if host.ends_with("public.test") { PUBLIC } else { PRIVATE };
        async move { Ok(vec![address.into()]) }.boxed()
    });
    Guard { resolver, admits: |address| address == PUBLIC, needs_tls: false, proxy: None }
}

/// Sends `/to/ADDRESS` on to that address, and `/loop` to itself. Gives its port and its requests.
fn serve(address: Ipv4Addr) -> (u16, Receiver<String>) {
    let (server, (heard, requests)) = (Server::http((address, 0)).unwrap(), mpsc::channel());
    let port = server.server_addr().to_ip().unwrap().port();
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let path = request.url().to_owned();
            heard.send(path.clone()).ok();
            let next = path.split_once("/to/").map(|(_, next)| next);
            let response = match next.or((path == "/loop").then_some("/loop")) {
                Some(next) => Response::from_string("")
                    .with_status_code(302)
                    .with_header(Header::from_bytes("location", next).unwrap()),
                None if path == "/endless" => {
                    Response::from_string("x".repeat(LARGEST + 1)).with_chunked_threshold(0)
                }
                None => Response::from_string("arrived"),
            };
            request.respond(response).ok();
        }
    });
    (port, requests)
}

async fn read(guard: &Guard, url: String) -> Result<Page, Failure> {
    get(guard, url.parse().unwrap(), "en").await
}

#[tokio::test]
async fn a_redirect_is_followed_to_another_public_host() {
    let (port, _) = serve(PUBLIC);
    let end = format!("http://other.public.test:{port}/end");
    let page = read(&guard(), format!("http://public.test:{port}/to/{end}")).await.unwrap();
    assert_eq!((page.url.as_str(), &*page.body), (&*end, &b"arrived"[..]));
}

#[tokio::test]
async fn a_private_address_is_never_connected_to_by_figures_name_or_redirect() {
    let ((port, _), tripwire) = (serve(PUBLIC), TcpListener::bind((PRIVATE, 0)).unwrap());
    let private = tripwire.local_addr().unwrap().port();
    for host in ["127.0.0.2", "2130706434", "inside.test"] {
        let target = format!("http://{host}:{private}/");
        for url in [format!("http://public.test:{port}/to/{target}"), target] {
            let outcome = read(&guard(), url).await;
            assert!(matches!(outcome, Err(Failure::Private(_))), "{host}: {outcome:?}");
        }
    }
    tripwire.set_nonblocking(true).unwrap();
    assert!(tripwire.accept().is_err());
}

#[tokio::test]
async fn redirects_and_bodies_have_an_end() {
    let (port, _) = serve(PUBLIC);
    let at = async |path| read(&guard(), format!("http://public.test:{port}{path}")).await;
    assert!(matches!(at("/loop").await, Err(Failure::Astray)));
    assert!(matches!(at("/to/file:///no-such-file").await, Err(Failure::Astray)));
    assert!(matches!(at("/endless").await, Err(Failure::TooLarge)));
}

#[tokio::test]
async fn a_private_proxy_carries_public_requests_and_no_others() {
    let ((port, direct), (proxy_port, proxied)) = (serve(PUBLIC), serve(PRIVATE));
    let guard = Guard { proxy: Proxy::parse(&format!("proxy.test:{proxy_port}")), ..guard() };
    let page = format!("http://public.test:{port}/page");
    assert_eq!(read(&guard, page.clone()).await.unwrap().body, b"arrived");
    assert_eq!(proxied.try_iter().collect::<Vec<_>>(), [page]);

    for host in ["inside.test", "proxy.test"] {
        let url = format!("http://public.test:{port}/to/http://{host}:{proxy_port}/");
        assert!(matches!(read(&guard, url.clone()).await, Err(Failure::Private(_))));
        assert_eq!(proxied.try_iter().collect::<Vec<_>>(), [url]);
    }
    assert_eq!(direct.try_iter().count(), 0);
}
