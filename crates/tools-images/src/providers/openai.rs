//! OpenAI's image API, which keeps nothing between requests.

use jipsa_fetch::multipart::{Form, Part};
use jipsa_fetch::{Failure, Method};
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::Call;
use serde_json::Value;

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
        Basis::Earlier(upload) | Basis::Private(upload) => {
            let form = form(&fields, upload.image()).map_err(|it| painter.failure(it))?;
            painter.request(Method::POST, "/v1/images/edits")?.multipart(form)
        }
        Basis::Interaction(_) => return Err(problem!(NotFound: "image_id_unknown")),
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

/// The file's own name is none of the provider's business.
fn form(fields: &[(&'static str, &str)], image: &Image) -> Result<Form, Failure> {
    let file =
        Part::bytes(image.bytes.clone()).file_name(format!("image.{}", image.format.extension()));
    let texts =
        fields.iter().fold(Form::new(), |form, &(name, text)| form.text(name, text.to_owned()));
    Ok(texts.part("image[]", file.mime_str(image.mime_type)?))
}
