//! OpenAI's image API, which keeps nothing between requests.

use jipsa_fetch::{Method, RequestBuilder};
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::Call;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_128;

use super::{Basis, Order, PAINTING_PATIENCE, Painter, Painting};
use crate::image::Image;
use crate::options::Thinking;

pub(super) fn paint(
    painter: &Painter,
    order: Order<'_>,
    basis: &Basis<'_>,
    call: &Call,
) -> Result<Painting, Problem> {
    let mut fields = vec![("prompt", order.prompt), ("model", &painter.model)];
    fields.extend(order.ratio.and_then(|ratio| ratio.size).map(|size| ("size", size)));
    fields.extend(order.thinking.map(|level| ("quality", quality(level))));
    let request = match basis {
        Basis::Nothing => {
            let body: Value = fields.into_iter().chain([("output_format", "png")]).collect();
            painter.request(Method::POST, "/v1/images/generations")?.json(&body)
        }
        Basis::Earlier(image) | Basis::Private(image) => {
            form(painter.request(Method::POST, "/v1/images/edits")?, &fields, image)
        }
        Basis::Interaction(_) => return Err(problem!("image_id_unknown")),
    };
    let reply = painter.send(request, PAINTING_PATIENCE, call)?;
    let image = reply["data"][0]["b64_json"].as_str().and_then(Image::from_base64);
    Ok(Painting { image: image.ok_or_else(|| painter.no_image(&reply, ""))?, interaction: None })
}

/// Its nearest notion to thinking harder.
fn quality(level: Thinking) -> &'static str {
    match level {
        Thinking::Minimal | Thinking::Low => "low",
        Thinking::Medium => "medium",
        Thinking::High => "high",
    }
}

/// `multipart/form-data`. The file's own name is none of the provider's business.
fn form(request: RequestBuilder, fields: &[(&str, &str)], image: &Image) -> RequestBuilder {
    // Content can't hold its own hash, so no prompt can end its part.
    let texts = fields.iter().map(|(_, text)| text.as_bytes());
    let content: Vec<&[u8]> = texts.chain([image.bytes.as_slice()]).collect();
    let boundary = format!("{:032x}", xxh3_128(&content.concat()));

    let part =
        |name: &str| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
    let mut head: String =
        fields.iter().map(|(name, text)| format!("{}\r\n\r\n{text}\r\n", part(name))).collect();
    let Image { bytes, mime_type, extension } = image;
    head += &part("image[]");
    head += &format!("; filename=\"image.{extension}\"\r\nContent-Type: {mime_type}\r\n\r\n");
    let body = [head.as_bytes(), bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
    request.header("content-type", format!("multipart/form-data; boundary={boundary}")).body(body)
}
