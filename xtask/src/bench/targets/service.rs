use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};
use jipsa_testkit::{Sandbox, Served};
use serde_json::Value;

use crate::bench::usage::cpu_seconds;
use crate::bench::user::complete_hits;

const QUIET: Duration = Duration::from_secs(3);
const MOST_WAITS: usize = 100;

/// A running service, and one connection to its API, kept open as a browser would.
pub(super) struct Service {
    served: Served,
    connection: BufReader<TcpStream>,
    headers: String,
}

impl Service {
    /// Returns once it has caught up with the user's folders.
    pub(super) fn start(user: &Sandbox) -> Result<Self> {
        let served = Served::start(user);
        let host = served.url.trim_start_matches("http://").trim_end_matches('/');
        let headers = format!("Host: {host}\r\nAuthorization: Bearer {}\r\n", served.api_token);
        let service =
            Self { connection: BufReader::new(TcpStream::connect(host)?), served, headers };
        service.settle()?;
        Ok(service)
    }

    pub(super) fn process(&self) -> u32 {
        self.served.process.id()
    }

    /// Waits until it has nothing more to do.
    pub(super) fn settle(&self) -> Result<()> {
        ensure!((0..MOST_WAITS).any(|_| self.cpu_seconds_in(QUIET) <= 0.0), "it never idles");
        Ok(())
    }

    pub(super) fn cpu_seconds_in(&self, time: Duration) -> f64 {
        let before = cpu_seconds(self.process());
        sleep(time);
        cpu_seconds(self.process()) - before
    }

    pub(super) fn hits(&mut self, path: &str, request: Value) -> Result<Vec<Value>> {
        complete_hits(serde_json::from_str(&self.post(path, &request)?)?)
    }

    /// The whole reply, streamed or not.
    pub(super) fn post(&mut self, path: &str, body: &Value) -> Result<String> {
        let body = body.to_string();
        let about = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        let request = format!("POST {path} HTTP/1.1\r\n{}{about}\r\n\r\n{body}", self.headers);
        self.connection.get_mut().write_all(request.as_bytes())?;

        let (status, mut length) = (self.line()?, None);
        while let Some((name, value)) = self.line()?.split_once(": ") {
            if name.eq_ignore_ascii_case("content-length") {
                length = Some(value.parse()?);
            }
        }
        let reply = match length {
            Some(length) => self.bytes(length)?,
            None => self.chunks()?,
        };
        let reply = String::from_utf8(reply)?;
        ensure!(status.ends_with("200 OK"), "{status}: {reply}");
        Ok(reply)
    }

    /// Turns the connection into a stream of events, and gives each one's data as it arrives.
    pub(super) fn events(&mut self) -> Result<impl Iterator<Item = Value>> {
        let request = format!("GET /api/events HTTP/1.1\r\n{}\r\n", self.headers);
        self.connection.get_mut().write_all(request.as_bytes())?;
        let lines = (&mut self.connection).lines().map_while(Result::ok);
        Ok(lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok()))
    }

    fn chunks(&mut self) -> Result<Vec<u8>> {
        let mut all = Vec::new();
        loop {
            let length = usize::from_str_radix(&self.line()?, 16)?;
            all.extend(self.bytes(length)?);
            self.line()?;
            if length == 0 {
                return Ok(all);
            }
        }
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.connection.read_line(&mut line)?;
        Ok(line.trim_end().to_owned())
    }

    fn bytes(&mut self, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.connection.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
