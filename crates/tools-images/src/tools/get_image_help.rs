use jipsa_messages::{Cure, Problem, message, problem};
use jipsa_toolbox::{Call, Done, Effect, Part, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::image::LARGEST_UPLOAD_MB;
use crate::options::{Ratio, Thinking};
use crate::{Choice, Images, Provider};

/// Free.
///
/// The image provider and model in use, the values that they take, and where images are saved.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetImageHelp {}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Help {
    provider: &'static str,
    model: String,
    aspect_ratios: Vec<&'static str>,
    thinking_levels: [Thinking; 4],
    #[schemars(transform = handle)]
    folder: String,
}

impl Tool for GetImageHelp {
    const NAME: &'static str = "get_image_help";
    const EFFECTS: &[Effect] = &[Effect::Read];
    type Host = Images;
    type Output = Help;

    fn run(self, images: &Images, call: &Call) -> Result<Done<Help>, Problem> {
        let Choice { provider, model, key } = images.choice()?;
        let help = Help {
            provider: provider.id(),
            model,
            aspect_ratios: Ratio::all(provider).map(|ratio| ratio.name).collect(),
            thinking_levels: Thinking::ALL,
            folder: images.gallery.folder.display().to_string(),
        };
        let message = message!(
            "image_help",
            model = format!("{}:{}", help.provider, help.model),
            ratios = help.aspect_ratios.join(", "),
            levels = json!(help.thinking_levels),
            most = LARGEST_UPLOAD_MB,
            folder = help.folder,
        );
        let is_kept = provider == Provider::Gemini && images.keep_drawings;
        let kept = is_kept.then(|| message!("image_kept").render(call.lang).into());
        let keyless = key.is_none().then(|| {
            Part::notice(
                &problem!(Invalid: "image_key_missing").with_cure(Cure::EnterKey),
                call.lang,
            )
        });
        let parts = [Some(message.render(call.lang).into()), kept, keyless];
        Ok(Done::new(help, parts.into_iter().flatten()))
    }
}
