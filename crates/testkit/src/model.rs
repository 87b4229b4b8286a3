//! A stand-in for a hosted model, on loopback.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

/// Answers each request as it is told to, and keeps them all.
pub struct ModelServer {
    server: Arc<Server>,
    heard: Arc<Mutex<Vec<Heard>>>,
}

/// A request that the model was sent.
#[derive(Debug, Clone)]
pub struct Heard {
    pub method: String,
    pub path: String,
    /// By lowercase name.
    pub headers: BTreeMap<String, String>,
    /// Null unless it is JSON.
    pub body: Value,
    pub raw: Vec<u8>,
    /// The size of the body as it was sent.
    pub bytes: usize,
}

/// What the model does about a request.
#[derive(Debug, Clone)]
pub enum Say {
    /// A chat completion, streamed if that was asked for.
    Text(String),
    /// Exactly this response.
    Raw { status: u16, headers: Vec<(String, String)>, body: Vec<u8> },
    /// Keeps the connection open, and never answers.
    Nothing,
}

impl Say {
    pub fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    pub fn json(value: Value) -> Self {
        Self::Text(value.to_string())
    }

    /// A plan that is done after these steps, which are named `s1`, `s2` and so on.
    pub fn plan(steps: &[(&str, Value)]) -> Self {
        Self::plan_then(steps, "done")
    }

    pub fn plan_then(steps: &[(&str, Value)], then: &str) -> Self {
        let step = |(n, (tool, args)): (u32, &(&str, Value))| json!({"id": format!("s{n}"), "tool": tool, "args": args.to_string(), "each": ""});
        let steps: Vec<Value> = (1..).zip(steps).map(step).collect();
        Self::json(json!({"steps": steps, "then": then, "say": ""}))
    }

    pub fn raw(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let headers = vec![("content-type".to_owned(), content_type.to_owned())];
        Self::Raw { status, headers, body: body.into() }
    }
}

impl ModelServer {
    pub fn start(mut respond: impl FnMut(&Heard) -> Say + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let this = Self { server: server.clone(), heard: Arc::default() };
        let all = this.heard.clone();
        thread::spawn(move || {
            let mut unanswered = Vec::new();
            for mut request in server.incoming_requests() {
                let heard = Heard::read(&mut request);
                all.lock().unwrap().push(heard.clone());
                let Say::Raw { status, headers, body } = heard.answer(respond(&heard)) else {
                    unanswered.push(request);
                    continue;
                };
                let mut response = Response::from_data(body).with_status_code(status);
                for (name, value) in headers {
                    response.add_header(Header::from_bytes(name, value).unwrap());
                }
                // The client may have given up.
                request.respond(response).ok();
            }
        });
        this
    }

    /// Says these in turn, and rejects any request beyond them.
    pub fn script(replies: impl IntoIterator<Item = Say>) -> Self {
        let mut replies = VecDeque::from_iter(replies);
        let unexpected = || Say::raw(400, "text/plain", "the script has ended");
        Self::start(move |_| replies.pop_front().unwrap_or_else(unexpected))
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn url(&self) -> String {
        self.origin() + "/v1"
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.heard.lock().unwrap().clone()
    }

    /// Lets go of the requests so far.
    pub fn forget(&self) {
        self.heard.lock().unwrap().clear();
    }
}

impl Drop for ModelServer {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Heard {
    /// All of its messages, as one text.
    pub fn text(&self) -> String {
        let messages = self.body["messages"].as_array().into_iter().flatten();
        messages.filter_map(|message| message["content"].as_str()).collect::<Vec<_>>().join("\n")
    }

    /// Whether it asks for a plan.
    pub fn is_planning(&self) -> bool {
        self.body.pointer("/response_format/json_schema/schema/properties/steps").is_some()
    }

    fn read(request: &mut tiny_http::Request) -> Self {
        let mut body = Vec::new();
        request.as_reader().read_to_end(&mut body).ok();
        let header = |own: &Header| (own.field.to_string().to_lowercase(), own.value.to_string());
        Self {
            method: request.method().to_string(),
            path: request.url().to_owned(),
            headers: request.headers().iter().map(header).collect(),
            body: serde_json::from_slice(&body).unwrap_or_default(),
            bytes: body.len(),
            raw: body,
        }
    }

    /// Puts a text into OpenAI's wire format. A token is taken to be four bytes.
    fn answer(&self, say: Say) -> Say {
        let Say::Text(text) = say else { return say };
        let usage = json!({"prompt_tokens": self.bytes / 4, "completion_tokens": text.len() / 4});
        if self.body["stream"] != true {
            let message = json!({"role": "assistant", "content": text});
            let choice = json!({"index": 0, "message": message, "finish_reason": "stop"});
            let body = json!({"model": self.body["model"], "choices": [choice], "usage": usage});
            return Say::raw(200, "application/json", body.to_string());
        }
        let word = |word| json!({"choices": [{"index": 0, "delta": {"content": word}}]});
        let end = [
            json!({"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}),
            json!({"choices": [], "usage": usage}),
        ];
        let chunks = text.split_inclusive(' ').map(word).chain(end);
        let events: String = chunks.map(|chunk| format!("data: {chunk}\n\n")).collect();
        Say::raw(200, "text/event-stream", events + "data: [DONE]\n\n")
    }
}
