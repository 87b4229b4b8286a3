use jipsa_messages::Problem;
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Images;
use crate::deliver::Saved;
use crate::options::{Ratio, Thinking};
use crate::providers::{Basis, Order};

/// Spends credits, as edits do.
///
/// Draws an image and saves it as a file. To change it, give `interaction_id` to `edit_image`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GenerateImage {
    #[schemars(length(max = 32_000))]
    prompt: String,
    /// Such as `1:1`, `16:9` or `9:16`. `get_image_help` lists them all.
    #[schemars(length(max = 20))]
    aspect_ratio: Option<String>,
    /// Best left out, since not every model takes every level.
    thinking_level: Option<Thinking>,
}

impl Tool for GenerateImage {
    const NAME: &'static str = "generate_image";
    const EFFECTS: &[Effect] = &[Effect::Spend];
    type Host = Images;
    type Output = Saved;

    fn run(self, images: &Images, call: &Call) -> Result<Done<Saved>, Problem> {
        let choice = images.choice()?;
        let ratio = Ratio::parse(self.aspect_ratio.as_deref(), choice.provider)?;
        let order = Order::new(&self.prompt, ratio, self.thinking_level)?;
        images.deliver(&choice, order, &Basis::Nothing, call)
    }
}
