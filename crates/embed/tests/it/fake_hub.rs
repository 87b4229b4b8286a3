//! A hub on a local port. Like the real one, it redirects to file storage elsewhere.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use jipsa_embed::{Cache, Source};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::tiny::{self, WEIGHTS};

pub(crate) const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

pub(crate) struct FakeHub {
    pub(crate) source: Source,
    pub(crate) cache: Cache,
    state: Arc<Mutex<State>>,
    _home: TempDir,
}

pub(crate) struct State {
    pub(crate) files: tiny::Files,
    /// What goes wrong with the next download of the weights.
    pub(crate) fault: Option<Fault>,
    /// The offset that each download of the weights started at.
    pub(crate) downloads: Vec<usize>,
    pub(crate) requests: usize,
}

pub(crate) enum Fault {
    CutAfter(usize),
    Garble,
    IgnoreRange,
}

impl FakeHub {
    pub(crate) fn start() -> Self {
        let state = State { files: tiny::files(), fault: None, downloads: Vec::new(), requests: 0 };
        let state = Arc::new(Mutex::new(state));
        let (for_storage, for_hub) = (Arc::clone(&state), Arc::clone(&state));
        let storage = listen(move |path, offset| for_storage.lock().unwrap().send(path, offset));
        let endpoint = listen(move |path, _| for_hub.lock().unwrap().describe(path, &storage));
        let home = TempDir::new().unwrap();
        let cache = Cache { endpoint, ..Cache::at(home.path()) };
        Self { source: "test/tiny".parse().unwrap(), cache, state, _home: home }
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl State {
    fn describe(&mut self, path: &str, storage: &str) -> Vec<u8> {
        self.requests += 1;
        let name = path.strip_prefix("/test/tiny/resolve/").and_then(|rest| rest.split_once('/'));
        let Some((name, content)) = name.and_then(|(_, name)| self.files.get_key_value(name))
        else {
            return head("404 Not Found", 0);
        };
        let etag = hex::encode(Sha256::digest(content));
        let size = content.len();
        let status = format!(
            "302 Found\r\nlocation: {storage}/{name}\r\nx-repo-commit: {COMMIT}\r\n\
             x-linked-etag: \"{etag}\"\r\nx-linked-size: {size}"
        );
        head(&status, 0)
    }

    fn send(&mut self, path: &str, mut offset: usize) -> Vec<u8> {
        let mut content = self.files[&path[1..]].clone();
        let size = content.len();
        if path.ends_with(WEIGHTS) {
            match self.fault.take() {
                Some(Fault::CutAfter(length)) => content.truncate(length),
                Some(Fault::Garble) => content[size - 1] ^= 1,
                Some(Fault::IgnoreRange) => offset = 0,
                None => {}
            }
            self.downloads.push(offset);
        }
        let status = if offset == 0 { "200 OK" } else { "206 Partial Content" };
        [&head(status, size - offset), &content[offset..]].concat()
    }
}

fn head(status: &str, length: usize) -> Vec<u8> {
    format!("HTTP/1.1 {status}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n").into()
}

/// Answers each request, given its path and the start of its range. Gives the server's URL.
pub(crate) fn listen(answer: impl Fn(&str, usize) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let offset = request.iter().find_map(|line| {
                line.strip_prefix("range: bytes=")?.trim_end_matches('-').parse().ok()
            });
            let path = request[0].split(' ').nth(1).unwrap();
            stream.write_all(&answer(path, offset.unwrap_or(0))).unwrap();
        }
    });
    url
}
