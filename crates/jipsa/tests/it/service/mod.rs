//! Jipsa for other programs: `mcp`, `serve`, `connect` and `doctor`.

mod api;
mod clients;
mod connect;
mod doctor;
mod generations;
mod guard;
mod home;
mod lending;
mod lifecycle;
mod page;
mod released;
mod replies;
mod schedule;
mod stdio;
mod surface;
mod turns;

use std::io::{BufRead, BufReader};

use jipsa_testkit::{Sandbox, Served};
use reqwest::Method;
use reqwest::blocking::{Client, RequestBuilder, Response};
use serde_json::Value;

use crate::sandbox;

/// A user with an indexed document and a folder that isn't indexed, each about a zebra.
fn with_documents() -> Sandbox {
    let user = sandbox();
    user.write("Documents/old.txt", "A zebra in the old folder.");
    user.write("New/new.txt", "A zebra in the new folder.");
    user.write(".jipsa/config.toml", "embedding_model = 'none'\n");
    user.run(&["index", "Documents", "--words-only"]).exits(0);
    user
}

fn http() -> Client {
    Client::builder().no_proxy().timeout(None).build().unwrap()
}

/// `line` is a method and a path under `/api`, such as `GET /tools`.
fn request(served: &Served, line: &str) -> RequestBuilder {
    let (method, path) = line.split_once(' ').unwrap();
    let url = format!("{}/api{path}", served.url);
    http().request(method.parse::<Method>().unwrap(), url).bearer_auth(&served.api_token)
}

/// The status and the body. A null `body` sends none.
fn send(served: &Served, line: &str, body: Value) -> (u16, Value) {
    let request = request(served, line);
    let response = if body.is_null() { request } else { request.json(&body) }.send().unwrap();
    (response.status().as_u16(), response.json().unwrap())
}

/// The body of a request that must succeed.
#[track_caller]
fn api(served: &Served, line: &str, body: Value) -> Value {
    let (status, body) = send(served, line, body);
    assert_eq!(status, 200, "{line}: {body}");
    body
}

fn get(served: &Served, path: &str) -> Value {
    api(served, &format!("GET {path}"), Value::Null)
}

/// The data of each Server-Sent Event, as it arrives.
fn events(response: Response) -> impl Iterator<Item = Value> {
    assert_eq!(response.status(), 200);
    let lines = BufReader::new(response).lines().map_while(Result::ok);
    lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok())
}

fn command(served: &Served, body: Value) -> Response {
    request(served, "POST /command").json(&body).send().unwrap()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}
