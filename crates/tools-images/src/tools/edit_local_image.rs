use jipsa_messages::Problem;
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Images;
use crate::deliver::Saved;
use crate::image::Upload;
use crate::options::{Ratio, Thinking};
use crate::providers::{Basis, Order};

/// Changes a file.
///
/// Spends credits, and uploads the file to the provider: a PNG, JPEG or WebP image of up to 14 MB.
/// The result is a new file, and the original stays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EditLocalImage {
    #[schemars(length(min = 1, max = 4096))]
    image_path: String,
    #[schemars(length(max = 32_000))]
    edit_prompt: String,
    /// If left out, the provider keeps or chooses one.
    #[schemars(length(max = 20))]
    aspect_ratio: Option<String>,
    thinking_level: Option<Thinking>,
}

impl Tool for EditLocalImage {
    const NAME: &'static str = "edit_local_image";
    const EFFECTS: &[Effect] = &[Effect::Upload, Effect::Spend];
    type Host = Images;
    type Output = Saved;

    fn run(self, images: &Images, call: &Call) -> Result<Done<Saved>, Problem> {
        let choice = images.choice()?;
        let ratio = Ratio::parse(self.aspect_ratio.as_deref(), choice.provider)?;
        let order = Order::new(&self.edit_prompt, ratio, self.thinking_level)?;
        let path = images.user.locate(&self.image_path);
        if !images.gallery.holds(&path) {
            images.user.refuse_private(&path)?;
        }
        images.deliver(&choice, order, &Basis::Private(Upload::read(&path)?), call)
    }
}
