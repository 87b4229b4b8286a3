//! Where the model for scans comes from. The index's own tests cover what is done with it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use jipsa_testkit::{Sandbox, drawn_scan, peers};
use serde_json::json;

use super::{NOTHING, call, search};
use crate::sandbox;

fn with_screenshot() -> Sandbox {
    let mut user = sandbox();
    user.set("JIPSA_EMBEDDING_MODEL", "none");
    user.write("Documents/notice.png", fs::read(drawn_scan("notice.png")).unwrap());
    user
}

/// Gives the user a hub whose every repository has these files. Returns the paths asked of it.
fn use_hub(user: &mut Sandbox, files: fn(&str) -> Option<Vec<u8>>) -> Receiver<String> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    user.unset("HF_HUB_OFFLINE");
    user.set("HF_ENDPOINT", format!("http://{}", listener.local_addr().unwrap()));
    let (log, asked) = mpsc::channel();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap();
            log.send(path.to_owned()).unwrap();
            let name = path.rsplit('/').next().unwrap();
            let (status, body) = files(name).map_or(("404 Not Found", vec![]), |it| ("200 OK", it));
            let (etag, length) = (name.replace('.', "-"), body.len());
            let head = format!(
                "HTTP/1.1 {status}\r\nx-repo-commit: c0ffee\r\netag: {etag}\r\n\
                 content-length: {length}\r\nconnection: close\r\n\r\n"
            );
            let body = if request[0].starts_with("GET") { &body[..] } else { &[] };
            stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        }
    });
    asked
}

#[test]
fn a_model_is_fetched_once_and_only_for_something_to_recognize() {
    let mut user = with_screenshot();
    user.write(".jipsa/config.toml", "ocr_model = 'someone/reader'");
    user.write("Photos/IMG_1.jpg", fs::read(drawn_scan("camera.jpg")).unwrap());
    user.write("Photos/street.jpg", fs::read(drawn_scan("street.jpg")).unwrap());
    let asked = use_hub(&mut user, |name| fs::read(peers::ocr_model().join(name)).ok());
    user.run(&["index", "Photos"]).exits(0);
    user.run(&["index", "--words-only", "Documents"]).exits(0).says("has not been read yet");
    assert_eq!(asked.try_iter().count(), 0);

    assert_eq!(user.run(&["index", "--json", "Documents"]).exits(0).json()["recognized"], 1);
    assert_eq!(search(&user, &["parcel"]), ["notice.png"]);
    let paths: Vec<_> = asked.try_iter().collect();
    assert!(paths.iter().any(|path| path == "/someone/reader/resolve/c0ffee/det.onnx"));

    let read = call(&user, "read_file", json!({"path": "Photos/street.jpg"}));
    assert!(read["text"].as_str().unwrap().contains("Harbour Street"), "{read}");
    user.write(".jipsa/config.toml", "ocr_model = 'someone/reader'\nread_photos = true");
    user.run(&["index"]).exits(0);
    assert_eq!(search(&user, &["harbour"]), ["street.jpg"]);
    assert_eq!(asked.try_iter().count(), 0);
}

#[test]
fn the_default_model_is_refused_unless_it_has_its_checksum() {
    let mut user = with_screenshot();
    user.write("Documents/wifi.png", fs::read(drawn_scan("wifi.png")).unwrap());
    let asked = use_hub(&mut user, |_| Some(b"some other model".into()));
    let report = user.run(&["index", "--json", "Documents"]).exits(0).json();
    for skipped in [&report["skipped"][0], &report["skipped"][1]] {
        assert_eq!(skipped["reason"], "no_text");
        assert!(skipped["message"].as_str().unwrap().contains("checksum"), "{report}");
    }
    let detector = "/PaddlePaddle/PP-OCRv5_mobile_det_onnx/resolve/\
        e6f4fa85f00e168c862bc462aebca69eef9b3d3d/inference.onnx";
    assert_eq!(asked.try_iter().collect::<Vec<_>>(), [detector; 2]);
    assert_eq!(search(&user, &["parcel"]), NOTHING);
    assert_eq!(search(&user, &["--name", "notice"]), ["notice.png"]);
}

#[test]
fn the_setting_names_a_folder_or_none() {
    let mut user = with_screenshot();
    user.set("JIPSA_OCR_MODEL", "none");
    let report = user.run(&["index", "--json", "Documents"]).exits(0).json();
    assert_eq!((&report["skipped"], &report["without_reader"]["count"]), (&json!([]), &json!(1)));

    user.set("JIPSA_OCR_MODEL", "no model");
    user.run(&["index"]).exits(1).says("ocr_model");

    user.set("JIPSA_OCR_MODEL", peers::ocr_model());
    user.run(&["index"]).exits(0);
    assert_eq!(search(&user, &["tracking number"]), ["notice.png"]);
}
