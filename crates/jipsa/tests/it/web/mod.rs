//! Reading and searching the web, from servers on loopback.

mod reading;
mod searching;

use jipsa_testkit::{ModelServer, Sandbox, Say};
use serde_json::json;

/// A site that gives these at their paths, which `user` is allowed to read.
pub(crate) fn site(user: &Sandbox, pages: Vec<(&'static str, Say)>) -> ModelServer {
    allow_private_urls(user);
    ModelServer::start(move |request| {
        let page = pages.iter().find(|(path, _)| *path == request.path);
        page.map_or(Say::raw(404, "text/plain", "none"), |(_, page)| page.clone())
    })
}

pub(crate) fn allow_private_urls(user: &Sandbox) {
    user.write(".jipsa/config.toml", "allow_private_urls = true\nembedding_model = 'none'\n");
}

pub(crate) fn article(title: &str, text: &str) -> String {
    format!(
        "<html><head><title>{title}</title></head><body><nav><a href='/'>Menu</a></nav>\
         <article><p>{text}</p></article><footer>Imprint</footer></body></html>"
    )
}

/// What Groq says after a search.
pub(crate) fn searched(text: &str) -> Say {
    let results = json!([{"title": "Tide tables", "url": "https://tides.example/busan"}]);
    let tools = json!([{"type": "search", "search_results": {"results": results}}]);
    let message = json!({"role": "assistant", "content": text, "executed_tools": tools});
    let body = json!({"choices": [{"message": message, "finish_reason": "stop"}]});
    Say::raw(200, "application/json", body.to_string())
}

/// Makes the user's scripted model one that can search.
pub(crate) fn use_groq(user: &mut Sandbox) {
    user.set("JIPSA_MODEL", "groq");
    user.set("GROQ_API_KEY", "key-0123456789");
}
