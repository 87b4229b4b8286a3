//! Finds the JSON in a body, which may be server-sent events or one document, whichever was asked
//! for and whatever its content type claims.

use std::mem;

use serde_json::{Value, json};

use crate::failure::Failure;

/// Thinking and the events' envelopes make a body many times longer than its answer.
const LONGEST_BODY: usize = 64 << 20;
const EVENT_FIELDS: [&str; 4] = [":", "event:", "id:", "retry:"];

pub(super) enum Frame {
    Event(Value),
    /// JSON outside any event.
    Document(Value),
    /// The mark that ends a stream.
    Done,
}

#[derive(Default)]
pub(super) struct Frames {
    received: usize,
    line: Vec<u8>,
    /// An event whose JSON goes on in the next line.
    data: String,
    /// The lines that belong to no event.
    document: String,
    has_events: bool,
}

impl Frames {
    pub(super) fn push(&mut self, bytes: &[u8]) -> Vec<Result<Frame, Failure>> {
        self.received += bytes.len();
        if self.received > LONGEST_BODY {
            return vec![Err(Failure::BrokenOff(None))];
        }
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let mut frames = Vec::new();
        for part in bytes.split_inclusive(is_break) {
            self.line.extend_from_slice(part);
            if part.last().is_some_and(is_break) {
                frames.extend(self.end_line());
            }
        }
        frames
    }

    pub(super) fn finish(mut self) -> Vec<Result<Frame, Failure>> {
        let last = self.end_line();
        if self.has_events {
            return Vec::from_iter(last);
        }
        let values = serde_json::Deserializer::from_str(&self.document).into_iter();
        match values.collect::<Result<Vec<Value>, _>>() {
            Ok(values) if !values.is_empty() => {
                values.into_iter().map(Frame::Document).map(Ok).collect()
            }
            _ => vec![Err(Failure::of_no_reply(&self.document))],
        }
    }

    fn end_line(&mut self) -> Option<Result<Frame, Failure>> {
        let bytes = mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{FEFF}');
        if let Some(data) = line.strip_prefix("data:") {
            self.has_events = true;
            return self.event(data.trim());
        }
        // llama.cpp's way to fail in mid-stream.
        if let Some(error) = line.strip_prefix("error:") {
            self.has_events = true;
            let error = serde_json::from_str(error).unwrap_or_else(|_| json!(error));
            return Some(Ok(Frame::Event(json!({"error": error}))));
        }
        if !EVENT_FIELDS.iter().any(|field| line.starts_with(field)) {
            self.document.push_str(line);
        }
        None
    }

    /// An event is whole once its JSON is, since not every server ends it with a blank line.
    fn event(&mut self, data: &str) -> Option<Result<Frame, Failure>> {
        if self.data.is_empty() && !data.starts_with('{') {
            // Anything else is a sign of life.
            return (data == "[DONE]").then_some(Ok(Frame::Done));
        }
        self.data.push_str(data);
        let parsed = match serde_json::from_str(&self.data) {
            Err(error) if error.is_eof() && data != "[DONE]" => return None,
            parsed => parsed,
        };
        self.data.clear();
        Some(parsed.map(Frame::Event).map_err(|_| Failure::Unreadable))
    }
}
