use std::path::Path;

use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{Call, Done, Effect, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::gallery::Record;
use crate::image::{LARGEST_UPLOAD_MB, Upload};
use crate::options::{Ratio, Thinking};
use crate::providers::{Basis, Order, Painting};
use crate::{Choice, Images, Provider};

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

/// Free.
///
/// The image provider and model in use, the values that they take, and where images are saved.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetImageHelp {}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Saved {
    #[schemars(transform = handle)]
    path: String,
    #[schemars(transform = handle)]
    interaction_id: String,
    /// The provider has a copy.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    kept: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Help {
    provider: &'static str,
    model: String,
    aspect_ratios: Vec<&'static str>,
    thinking_levels: [Thinking; 4],
    #[schemars(transform = handle)]
    folder: String,
}

impl Tool for GenerateImage {
    const NAME: &'static str = "generate_image";
    const EFFECT: Effect = Effect::Spend;
    type Host = Images;
    type Output = Saved;

    fn run(self, images: &Images, call: &Call) -> Result<Done<Saved>, Problem> {
        let choice = images.choice()?;
        let ratio = Ratio::parse(self.aspect_ratio.as_deref(), choice.provider)?;
        let order = Order::new(&self.prompt, ratio, self.thinking_level)?;
        images.deliver(&choice, order, &Basis::Nothing, call)
    }
}

impl Tool for EditImage {
    const NAME: &'static str = "edit_image";
    const EFFECT: Effect = Effect::Spend;
    type Host = Images;
    type Output = Saved;

    fn run(self, images: &Images, call: &Call) -> Result<Done<Saved>, Problem> {
        let id = self.previous_interaction_id.trim();
        let (record, choice) = (images.gallery.recall(id), images.choice()?);
        // The edit keeps the shape, unless the provider has changed to one that can't draw it.
        let shape = record.as_ref().and_then(|it| it.aspect_ratio.as_deref());
        let ratio = Ratio::parse(shape, choice.provider).unwrap_or_default();
        let order = Order::new(&self.edit_prompt, ratio, self.thinking_level)?;

        let may_be_kept = record.as_ref().map_or(Painting::is_id(id), |record| record.kept);
        if may_be_kept && choice.provider == Provider::Gemini {
            match images.deliver(&choice, order, &Basis::Interaction(id), call) {
                // Refused, and so not billed.
                Err(problem) if problem.code() == "image_id_unknown" => {}
                outcome => return outcome,
            }
        }
        let record = record.ok_or(problem!("image_id_unknown"))?;
        let path = Path::new(&record.path);
        if !path.exists() {
            return Err(problem!("image_gone", path = record.path));
        }
        let image = Upload::read(path)?;
        let basis = if record.kept { Basis::Earlier(image) } else { Basis::Private(image) };
        images.deliver(&choice, order, &basis, call)
    }
}

impl Tool for EditLocalImage {
    const NAME: &'static str = "edit_local_image";
    const EFFECT: Effect = Effect::Spend;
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

impl Tool for GetImageHelp {
    const NAME: &'static str = "get_image_help";
    const EFFECT: Effect = Effect::Read;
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
        let mut text = message.render(call.lang);
        if provider == Provider::Gemini && images.keep_drawings {
            text = format!("{text}\n{}", message!("image_kept").render(call.lang));
        }
        if key.is_none() {
            text = format!("{text}\n{}", problem!("image_key_missing").report(call.lang));
        }
        Ok(Done { data: help, text })
    }
}

impl Images {
    /// Has an image painted, and saves it.
    fn deliver(
        &self,
        choice: &Choice,
        order: Order<'_>,
        basis: &Basis<'_>,
        call: &Call,
    ) -> Result<Done<Saved>, Problem> {
        let painter = self.painter(choice)?;
        self.gallery.prepare()?;
        let notice = painter.keeps(basis).then(|| message!("image_kept").render(call.lang));
        if let Some(notice) = &notice {
            call.report(notice.clone());
        }
        let Painting { image, interaction } = painter.paint(order, basis, call)?;
        let path = self.gallery.save(&image)?.display().to_string();

        let aspect_ratio = order.ratio.map(|ratio| ratio.name.to_owned());
        let record = Record { path, kept: interaction.is_some(), aspect_ratio };
        let own_id = || format!("local-{:016x}", xxh3_64(record.path.as_bytes()));
        let interaction_id = interaction.unwrap_or_else(own_id);
        self.gallery.remember(&interaction_id, &record);
        let text = message!("image_saved", path = record.path, id = interaction_id);
        let text =
            [text.render(call.lang)].into_iter().chain(notice).collect::<Vec<_>>().join("\n");
        Ok(Done { data: Saved { path: record.path, interaction_id, kept: record.kept }, text })
    }
}
