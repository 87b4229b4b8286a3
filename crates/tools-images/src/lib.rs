//! The images toolbox: draw and edit with Gemini or OpenAI.
//!
//! Every request may cost money, so all that can be checked is checked before it, and none that
//! may have arrived is made again.

mod deliver;
mod gallery;
mod image;
mod metadata;
mod options;
mod providers;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jipsa_messages::{Cure, Problem, message, problem};
use jipsa_toolbox::{Call, Health, Reach, Toolbox, Verdict};
use url::Url;

use crate::gallery::Gallery;
pub use crate::image::Image;
use crate::providers::Painter;
pub use crate::providers::Provider;

/// What the image tools share.
pub struct Images {
    model: Option<String>,
    origin: Option<String>,
    keep_drawings: bool,
    gallery: Gallery,
    user: Box<dyn User>,
}

pub struct Settings {
    /// `PROVIDER:NAME`, or a provider. Without one, the first provider that has a key.
    pub model: Option<String>,
    /// In place of the provider's own.
    pub origin: Option<String>,
    /// Whether Gemini is asked to keep what it draws, so that an edit can continue it.
    pub keep_drawings: bool,
    /// Where images are saved.
    pub folder: PathBuf,
    /// A folder for notes on which file each id stands for.
    pub records: PathBuf,
}

/// What the image tools need to know of the user.
pub trait User: Send + Sync {
    /// The key that may be sent to the provider at this address.
    fn key(&self, provider: Provider, url: &Url) -> Result<Option<String>, Problem>;

    /// The file that a typed path means.
    fn locate(&self, path: &str) -> PathBuf;

    /// Fails for a file that must not leave this computer.
    fn refuse_private(&self, path: &Path) -> Result<(), Problem>;
}

impl Images {
    /// Touches neither the disk nor the network.
    pub fn new(
        Settings { model, origin, keep_drawings, folder, records }: Settings,
        user: Box<dyn User>,
    ) -> Arc<Self> {
        Arc::new(Self { model, origin, keep_drawings, gallery: Gallery { folder, records }, user })
    }

    pub fn toolbox(self: &Arc<Self>) -> Toolbox {
        let check = |images: &Self, call: &Call| vec![("images".to_owned(), images.check(call))];
        tools::builder("images", self.clone()).check(Reach::Online, check).build()
    }

    /// Asks the provider whether it knows the key and the model, which costs nothing.
    fn check(&self, call: &Call) -> Verdict {
        let choice = self.choice()?;
        if choice.key.is_none() {
            return Ok((Health::Warning, message!("image_key_missing").with_cure(Cure::EnterKey)));
        }
        let painter = self.painter(&choice)?;
        painter.check(call).map(|()| (Health::Ok, message!("doctor_model", model = painter)))
    }

    fn painter(&self, choice: &Choice) -> Result<Painter, Problem> {
        let Choice { provider, model, key } = choice.clone();
        let key = key.ok_or(problem!(Invalid: "image_key_missing").with_cure(Cure::EnterKey))?;
        Painter::new(provider, model, key, self.origin(provider), self.keep_drawings)
    }

    fn origin(&self, provider: Provider) -> &str {
        self.origin.as_deref().unwrap_or(provider.origin())
    }

    fn choice(&self) -> Result<Choice, Problem> {
        let choose = |provider: Provider, name: &str| {
            let model = if name.is_empty() { provider.default_model() } else { name }.to_owned();
            let origin = self.origin(provider);
            let url = Url::parse(origin)
                .map_err(|_| problem!(Invalid: "image_url_invalid", url = origin))?;
            Ok(Choice { provider, model, key: self.user.key(provider, &url)? })
        };
        if let Some(setting) = &self.model {
            let (id, name) = setting.split_once(':').unwrap_or((setting, ""));
            let provider = Provider::ALL.into_iter().find(|it| it.id().eq_ignore_ascii_case(id));
            let invalid = || problem!(Invalid: "image_model_invalid", value = setting);
            return choose(provider.ok_or_else(invalid)?, name.trim());
        }
        for provider in Provider::ALL {
            let choice = choose(provider, "")?;
            if choice.key.is_some() {
                return Ok(choice);
            }
        }
        choose(Provider::Gemini, "")
    }
}

#[derive(Clone)]
struct Choice {
    provider: Provider,
    model: String,
    key: Option<String>,
}
