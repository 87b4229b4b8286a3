//! Only the answer is shown, however the pieces are cut.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Mutex, mpsc};
use std::thread;

use jipsa_models::{Client, Model, Target};
use jipsa_testkit::{ModelServer, Say};

use crate::{client, delta, events, finish, request, target};

const LOCAL: &str = "compatible:small";

/// Asserts the answer in a text that comes whole, in two pieces cut at each place, and letter by letter.
async fn check(text: &str, answer: &str) {
    let halves = text.char_indices().map(|(at, _)| vec![&text[..at], &text[at..]]);
    let cuts: Vec<Vec<&str>> = halves.chain([text.split("").collect()]).collect();
    let streams =
        cuts.iter().map(|cut| events(cut.iter().map(|it| delta(it)).chain([finish("stop")])));
    let server = ModelServer::script(streams.chain([Say::text(text)]));
    for cut in &cuts {
        let shown = Mutex::new(String::new());
        let show = |piece: &str| shown.lock().unwrap().push_str(piece);
        let reply = client(LOCAL, &server).stream(&request(), &show).await.unwrap();
        assert_eq!((&*reply.text, &**shown.lock().unwrap()), (answer, answer), "{cut:?}");
    }
    assert_eq!(client(LOCAL, &server).complete(&request()).await.unwrap().text, answer);
}

#[tokio::test]
async fn thinking_is_left_out() {
    for thinking in [
        "<think>\nWhat is 월세?\n</think>\n\n",
        "\n <THINK>x</THINK> ",
        "<think>\n\n</think>\n\n<think>again</think>",
        "<think>It ends at `</think>`.</think>",
        "<thinking>x</thinking>",
        "<thought>x</thought>\n",
        "[THINK]x[/THINK]",
        "◁think▷x◁/think▷",
        "<|channel>thought\nx<channel|>",
        "<|channel|>analysis<|message|>x<|end|><|start|>assistant<|channel|>final<|message|>",
        "Okay, the user asks.\n</think>\n\n",
        "We need the rent</think>",
        "사용자가 묻는다. </think> ",
        "\n</think>\n",
    ] {
        check(&format!("{thinking}월세는 50."), "월세는 50.").await;
    }
    check("Let me plan </think>{\"steps\": []}", "{\"steps\": []}").await;
    check("<think>x</think>Use <think> or </think>.", "Use <think> or </think>.").await;
    check("<think>\nIt never ends", "").await;
}

#[tokio::test]
async fn a_reply_that_speaks_of_the_tags_keeps_them() {
    for text in [
        "It writes <think>its thoughts</think> first.",
        "It ends with `</think>`.",
        "Delete the </think> in line 3.",
        "닫는 태그는 \"</think>\"입니다.",
        "Like this:\n```\n</think>\n```",
        "<think> is a tag.",
        "<think>는 태그입니다.",
        "<think> and </think> are tags.",
        "<thinker>Kant</thinker>",
        "<thought id=\"1\">Hi.</thought>",
        "{\"say\": \"Done.</think>\"}",
        "Okay, here it is.",
        "<",
    ] {
        check(text, text).await;
    }
}

#[tokio::test]
async fn thinking_that_was_cut_is_no_answer() {
    let server = ModelServer::script([events([delta("<think> so far"), finish("length")])]);
    let reply = client(LOCAL, &server).stream(&request(), &|_| panic!("shown")).await.unwrap();
    assert_eq!((&*reply.text, reply.cut), ("", true));
}

#[tokio::test]
async fn an_answer_is_shown_before_it_ends_and_needs_no_closed_connection() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = Some(format!("http://{}/v1", listener.local_addr().unwrap()));
    let (seen, heard) = mpsc::channel();
    thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        BufReader::new(&socket).lines().find(|line| line.as_ref().unwrap().is_empty());
        write!(socket, "HTTP/1.1 200 OK\r\n\r\ndata: {}\n\n", delta("First")).unwrap();
        heard.recv().unwrap();
        write!(socket, "data: {}\n\ndata: {}\n\n", delta(" and last"), finish("stop")).unwrap();
        heard.iter().count()
    });
    let client = Client::new(Target { url, ..target(LOCAL, &ModelServer::script([])) }).unwrap();
    let reply = client.stream(&request(), &|_| seen.send(()).unwrap()).await.unwrap();
    assert_eq!(reply.text, "First and last");
}
