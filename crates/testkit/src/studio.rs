//! A stand-in for the image providers, on loopback.

use serde_json::json;

use crate::youtube::ok;
use crate::{Heard, ModelServer, Sandbox, Say};

pub const KEY: &str = "test-key";
/// One pixel.
pub const PNG: &[u8] =
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89\
    \0\0\0\rIDATx\xdacd`\xf8_\x0f\0\x02\x87\x01\x80\xebG\xba\x92\0\0\0\0IEND\xaeB`\x82";
pub const PNG_BASE64: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";

/// Gives the user a key for Gemini, and sends their image requests to `respond`.
pub fn start(
    user: &mut Sandbox,
    respond: impl FnMut(&Heard) -> Say + Send + 'static,
) -> ModelServer {
    let server = ModelServer::start(respond);
    user.set("JIPSA_IMAGE_URL", server.origin());
    // The lesser of Gemini's two variables, so that a real key for the chat model still wins.
    user.set("GOOGLE_API_KEY", KEY);
    server
}

/// Draws [`PNG`] for every request, as `interaction-1`, `interaction-2` and so on. It calls the
/// image a JPEG, which no one should believe.
pub fn usual() -> impl FnMut(&Heard) -> Say + Send {
    let mut count = 0;
    move |request| match (request.method.as_str(), request.path.as_str()) {
        ("POST", "/v1/interactions") => {
            count += 1;
            let image = json!({"type": "image", "mime_type": "image/jpeg", "data": PNG_BASE64});
            let steps = json!([{"type": "thought"}, {"type": "model_output", "content": [image]}]);
            ok(json!({"id": format!("interaction-{count}"), "status": "completed", "steps": steps}))
        }
        ("POST", "/v1/images/generations" | "/v1/images/edits") => {
            ok(json!({"data": [{"b64_json": PNG_BASE64}]}))
        }
        ("GET", path) if path.starts_with("/v1/models/") => ok(json!({})),
        _ => Say::raw(404, "text/plain", "not found"),
    }
}
