//! Gemini's Interactions API.

use jipsa_fetch::Method;
use jipsa_messages::Problem;
use jipsa_toolbox::Call;
use serde_json::{Value, json};

use super::{Basis, Order, PAINTING_PATIENCE, Painter, Painting};
use crate::image::Image;

pub(super) fn paint(
    painter: &Painter,
    order: Order<'_>,
    basis: &Basis<'_>,
    call: &Call,
) -> Result<Painting, Problem> {
    let body = body(painter, order, basis);
    let request = painter.request(Method::POST, "/v1/interactions")?.json(&body);
    let reply = painter.send(request, PAINTING_PATIENCE, call)?;

    // A thought may hold drafts, so only the output counts, and of that the last image.
    let outputs = items(&reply["steps"]).filter(|step| step["type"] == "model_output");
    let parts: Vec<&Value> = outputs.flat_map(|step| items(&step["content"])).collect();
    let data =
        parts.iter().rfind(|part| part["type"] == "image").and_then(|it| it["data"].as_str());
    let Some(image) = data.and_then(Image::from_base64) else {
        let words = parts.iter().filter_map(|part| part["text"].as_str());
        return Err(painter.no_image(&reply, &words.collect::<Vec<_>>().join(" ")));
    };
    let id = reply["id"].as_str().filter(|id| body["store"] == true && Painting::is_id(id));
    Ok(Painting { image, interaction: id.map(String::from) })
}

fn body(painter: &Painter, order: Order<'_>, basis: &Basis<'_>) -> Value {
    let mut body = json!({
        "model": painter.model,
        "input": order.prompt,
        "response_format": {"type": "image"},
        "store": painter.keeps(basis),
    });
    match basis {
        Basis::Nothing => {}
        Basis::Interaction(id) => body["previous_interaction_id"] = json!(id),
        Basis::Earlier(upload) | Basis::Private(upload) => {
            let image = upload.image();
            body["input"] = json!([{"type": "user_input", "content": [
                {"type": "image", "data": image.to_base64(), "mime_type": image.mime_type},
                {"type": "text", "text": order.prompt},
            ]}]);
            body["response_format"]["image_size"] = json!("1K");
        }
    }
    // An interaction knows its own shape.
    if let Some(ratio) = order.ratio.filter(|_| !matches!(basis, Basis::Interaction(_))) {
        body["response_format"]["aspect_ratio"] = json!(ratio.name);
    }
    if let Some(level) = order.thinking {
        body["generation_config"] = json!({"thinking_level": level});
    }
    body
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
