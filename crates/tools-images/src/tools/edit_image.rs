use std::path::Path;

use jipsa_messages::{Kind, Problem, problem};
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::deliver::Saved;
use crate::image::Upload;
use crate::options::{Ratio, Thinking};
use crate::providers::{Basis, Order, Painting};
use crate::{Images, Provider};

/// Changes an image made earlier.
///
/// Spends credits. The result is a new file, and the earlier one stays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EditImage {
    /// The `interaction_id` of that image.
    #[schemars(length(max = 1000))]
    previous_interaction_id: String,
    #[schemars(length(max = 32_000))]
    edit_prompt: String,
    thinking_level: Option<Thinking>,
}

impl Tool for EditImage {
    const NAME: &'static str = "edit_image";
    const EFFECTS: &[Effect] = &[Effect::Spend];
    type Host = Images;
    type Output = Saved;

    fn run(self, images: &Images, call: &Call) -> Result<Done<Saved>, Problem> {
        let id = self.previous_interaction_id.trim();
        let (record, choice) = (images.gallery.recall(id)?, images.choice()?);
        // The edit keeps the shape, unless the provider has changed to one that can't draw it.
        let shape = record.as_ref().and_then(|it| it.aspect_ratio.as_deref());
        let ratio = Ratio::parse(shape, choice.provider).unwrap_or_default();
        let order = Order::new(&self.edit_prompt, ratio, self.thinking_level)?;

        let may_be_kept = record.as_ref().map_or(Painting::is_id(id), |record| record.kept);
        if may_be_kept && choice.provider == Provider::Gemini {
            match images.deliver(&choice, order, &Basis::Interaction(id), call) {
                // Refused, and so not billed.
                Err(problem) if problem.kind() == Kind::NotFound => {}
                outcome => return outcome,
            }
        }
        let record = record.ok_or(problem!(NotFound: "image_id_unknown"))?;
        let path = Path::new(&record.path);
        if !path.exists() {
            return Err(problem!(NotFound: "image_gone", path = record.path));
        }
        let image = Upload::read(path)?;
        let basis = if record.kept { Basis::Earlier(image) } else { Basis::Private(image) };
        images.deliver(&choice, order, &basis, call)
    }
}
