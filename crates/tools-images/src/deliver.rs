use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Call, Done, Part, Picture, View, handle};
use schemars::JsonSchema;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::gallery::Record;
use crate::providers::{Basis, Order, Painting};
use crate::{Choice, Images};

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

impl Images {
    /// Has an image painted, and saves it.
    pub(crate) fn deliver(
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
        let Record { path, kept, .. } = record;
        let picture =
            Picture { path: path.clone(), interaction_id: Some(interaction_id.clone()), kept };
        let part = Part::new(text, View::Pictures { pictures: vec![picture] });
        Ok(Done::new(Saved { path, interaction_id, kept }, [part]))
    }
}
