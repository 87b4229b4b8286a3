use std::fs;

use jipsa_testkit::{ModelServer, Run, Sandbox, Say, StdioClient, peers, public_data};
use serde_json::{Value, json};

use super::{article, site};
use crate::{sandbox, with_model};

fn html(page: impl Into<Vec<u8>>) -> Say {
    Say::raw(200, "text/html", page)
}

fn read(user: &Sandbox, site: &ModelServer, path: &str) -> Value {
    let arguments = json!({"url": site.origin() + path});
    StdioClient::start(user, &[]).call("read_url", arguments)["structuredContent"].take()
}

fn call(user: &Sandbox, arguments: Value) -> Run {
    user.run(&["call", "read_url", &arguments.to_string()])
}

#[test]
fn a_link_is_read_with_no_model_and_summarized_with_one_call() {
    let (user, model) = with_model([Say::text("It is about herons.")]);
    let text = "Herons stand still, and wait for fish. ".repeat(20);
    let site = site(&user, vec![("/right-now", html(article("Herons", &text)))]);
    let link = site.origin() + "/right-now#" + &"a-b.".repeat(200) + "c";
    for sentence in ["LINK", "read this link: LINK", "LINK 읽어줘"] {
        let done = user.ask(&sentence.replace("LINK", &link), &[]).exits(0).done();
        assert_eq!(done["reply"], format!("Herons\n\n{}", text.trim()));
    }
    assert_eq!(model.heard().len(), 0);

    user.ask(&format!("summarize {link}"), &[]).exits(0).says("It is about herons.");
    let [request] = model.heard().try_into().unwrap();
    assert!(!request.is_planning() && request.text().contains("wait for fish"));
}

#[test]
fn any_charset_plain_text_and_documents_are_read() {
    let user = sandbox();
    let korean = b"\xbe\xc8\xb3\xe7\xc7\xcf\xbc\xbc\xbf\xe4";
    let pdf = include_bytes!("../../../../extract/tests/fixtures/report.pdf");
    let moved =
        Say::Raw { status: 301, headers: vec![("location".into(), "/text".into())], body: vec![] };
    let pages = vec![
        ("/header", Say::raw(200, "text/html; charset=EUC-KR", [b"<p>", &korean[..]].concat())),
        ("/meta", html([&b"<meta charset=euc-kr><p>"[..], korean].concat())),
        ("/text", Say::raw(200, "text/plain; charset=\"koi8-r\"", *b"<b>\xcd\xc9\xd2")),
        ("/moved", moved),
        ("/download", Say::raw(200, "application/octet-stream", *pdf)),
    ];
    let site = site(&user, pages);
    let text = |path| read(&user, &site, path)["text"].take();
    assert_eq!(["/header", "/meta", "/moved"].map(text), ["안녕하세요", "안녕하세요", "<b>мир"]);
    assert!(text("/download").as_str().unwrap().contains("출장비 삼백만 원"));
}

#[test]
fn a_long_page_comes_whole_by_its_cursors_from_one_download() {
    let (user, text) =
        (sandbox(), (0..3000).map(|n| format!("{n}번 줄")).collect::<Vec<_>>().join("\n"));
    let site = site(&user, vec![("/", Say::raw(200, "text/plain", text.clone()))]);
    let mut client = StdioClient::start(&user, &[]);
    let (mut whole, mut arguments) = (String::new(), json!({"url": site.origin(), "cursor": ""}));
    while !arguments["cursor"].is_null() {
        let passage = client.call("read_url", arguments.clone())["structuredContent"].take();
        assert!(passage["text"].as_str().unwrap().chars().count() <= 8000);
        whole += passage["text"].as_str().unwrap();
        arguments["cursor"] = passage["next_cursor"].clone();
    }
    assert_eq!((whole, site.heard().len()), (text, 1));

    let run = user.run_with_input(&["chat"], format!("{}\nread on\n", site.origin())).exits(0);
    assert!(run.stdout.contains("\n1500번 줄") && !run.stdout.contains("2999번"));
    for cursor in ["2", "999999", "-1"] {
        call(&user, json!({"url": site.origin(), "cursor": cursor})).exits(1).says("no place");
    }
}

#[test]
fn what_cannot_be_read_says_why() {
    let user = sandbox();
    let pages =
        vec![("/blank", html("<script>go()</script>")), ("/logo", Say::raw(200, "image/png", "x"))];
    let site = site(&user, pages);
    for (path, words) in [("/gone", "no such page"), ("/blank", "no text"), ("/logo", "no text")] {
        call(&user, json!({"url": site.origin() + path})).exits(1).says(words);
    }
    let file = format!("file://{}", user.write("note.txt", "mine").display());
    call(&user, json!({"url": file})).exits(1).says("not an http or https address");
}

#[test]
fn a_private_address_is_refused_for_good_unless_it_is_allowed() {
    let site = ModelServer::script([]);
    let (user, model) = with_model([Say::plan(&[("read_url", json!({"url": site.origin()}))])]);
    for host in ["127.0.0.1", "localhost", "0x7f.1"] {
        let url = site.origin().replace("127.0.0.1", host);
        call(&user, json!({"url": url})).exits(1).says("allow_private_urls");
    }
    assert!(read(&user, &site, "/").get("text").is_none());
    user.ask("see what my router has to say", &[]).says("link_private");
    assert_eq!((site.heard().len(), model.heard().len()), (0, 1));
}

#[test]
fn a_pages_secret_is_shown_only_to_the_user() {
    let user = sandbox();
    let site = site(&user, vec![("/", html(article("Wiki", "Guest Wi-Fi. Password: Heron4411")))]);
    user.ask(&site.origin(), &[]).exits(0).says("Heron4411");
    assert_eq!(read(&user, &site, "/")["text"], "Guest Wi-Fi. Password: ***");
}

#[test]
fn a_local_server_is_told_the_proxy_and_a_mistyped_one_is_an_error() {
    let (user, proxy) = (sandbox(), ModelServer::script([]));
    user.write(".jipsa/config.toml", format!("proxy = '{}'", proxy.origin()));
    let scripted = peers::scripted(&user, "s", json!({"tools": [{"name": "get"}]}));
    let start = json!([
        "-c",
        r#"printf %s "$HTTPS_PROXY" > "$HOME/told"; exec "$@""#,
        "sh",
        scripted["command"]
    ]);
    let args = [start.as_array().unwrap().clone(), scripted["args"].as_array().unwrap().clone()];
    user.use_servers(json!({"s": {"command": "sh", "args": args.concat()}}));
    user.run(&["call", "s/get"]).exits(0);
    assert_eq!(user.read("told"), proxy.origin());

    user.write(".jipsa/config.toml", "proxy = 'ftp://me:Heron4411@127.0.0.1'");
    assert!(!user.run(&["tools"]).exits(1).says("proxy").stderr.contains("Heron4411"));
}

#[jipsa_testkit::needs_data("web")]
#[test]
fn real_pages_give_their_article() {
    let folder = public_data("web").join("pages");
    let names = ["/001", "/002", "/v8-blog", "/wikipedia", "/hidden-nodes"];
    let file = |name: &str, file| fs::read(folder.join(&name[1..]).join(file)).unwrap();
    let user = sandbox();
    let site = site(&user, names.map(|name| (name, html(file(name, "source.html")))).into());
    for name in names {
        let expected: Value =
            serde_json::from_slice(&file(name, "expected-metadata.json")).unwrap();
        let passage = read(&user, &site, name);
        assert_eq!(passage["title"], expected["title"]);
        let markup = String::from_utf8(file(name, "expected.html")).unwrap();
        let words = passage["text"].as_str().unwrap().split(|c: char| !c.is_alphabetic());
        let (known, strange): (Vec<_>, Vec<_>) = words.partition(|word| markup.contains(word));
        assert!(known.len() > 20 && strange.len() * 100 <= known.len(), "{name}: {strange:?}");
    }
}
