use std::time::Duration;

use jipsa_messages::Lang;
use jipsa_models::{Client, Model, Target};
use jipsa_testkit::{ModelServer, Say};

use crate::{KEY, client, request, target};

const MODEL: &str = "compatible:small";

fn with_header(status: u16, name: &str, value: &str) -> Say {
    Say::Raw { status, headers: vec![(name.to_owned(), value.to_owned())], body: Vec::new() }
}

async fn failure(server: &ModelServer) -> jipsa_messages::Report {
    client(MODEL, server).complete(&request()).await.unwrap_err().report(Lang::En)
}

#[tokio::test]
async fn a_passing_fault_is_retried() {
    let faults = [with_header(429, "retry-after", "0"), with_header(529, "retry-after-ms", "5")];
    let server = ModelServer::script(faults.into_iter().chain([Say::text("at last")]));
    assert_eq!(client(MODEL, &server).complete(&request()).await.unwrap().text, "at last");
}

#[tokio::test]
async fn retries_are_bounded() {
    let server = ModelServer::start(|_| with_header(503, "retry-after", "0"));
    assert_eq!(failure(&server).await.code, "model_overloaded");
    assert_eq!(server.heard().len(), 3);
}

#[tokio::test]
async fn a_long_wait_is_left_to_the_user() {
    let server = ModelServer::start(|_| with_header(429, "retry-after", "90"));
    assert_eq!(failure(&server).await.hint.unwrap(), "Try again in 90 seconds.");
    assert_eq!(server.heard().len(), 1);
}

#[tokio::test]
async fn an_unknown_model_is_named() {
    let body = r#"{"error":{"message":"model 'small' not found"}}"#;
    let report = failure(&ModelServer::script([Say::raw(404, "application/json", body)])).await;
    assert_eq!(report.code, "model_unknown");
    assert!(report.message.contains(MODEL));
}

#[tokio::test]
async fn silence_times_out_once() {
    let server = ModelServer::start(|_| Say::Nothing);
    let impatient = Target { timeout: Duration::from_millis(200), ..target(MODEL, &server) };
    let problem = Client::new(impatient).unwrap().complete(&request()).await.unwrap_err();
    assert_eq!(problem.code(), "model_timed_out");
    assert!(server.heard().len() <= 1);
}

#[tokio::test]
async fn the_key_follows_no_redirect_and_shows_in_no_error() {
    let elsewhere = ModelServer::script([]);
    let server = ModelServer::script([with_header(307, "location", &elsewhere.url())]);
    assert_eq!(failure(&server).await.code, "model_rejected");
    assert_eq!(elsewhere.heard().len(), 0);

    let quoting = ModelServer::script([Say::raw(400, "text/plain", format!("bad header {KEY}"))]);
    assert!(failure(&quoting).await.message.ends_with("bad header ***"));
}

#[tokio::test]
async fn a_web_page_is_no_reply() {
    let server = ModelServer::script([Say::raw(200, "text/html", "<html>Sign in</html>")]);
    assert_eq!(failure(&server).await.code, "model_unreadable");
}
