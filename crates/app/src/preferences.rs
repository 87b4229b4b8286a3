//! The settings that a front end shows and changes.

use jipsa_messages::{Lang, Problem, problem};
use jipsa_models::Provider;
use jipsa_store::{Settings, file};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::App;
use crate::model::shown_url;

const WELCOME_FILE: &str = "welcome.json";

/// The settings as they apply, with no key among them.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Preferences {
    /// Absent while a reply follows its sentence.
    pub lang: Option<Lang>,
    /// The language of everything but replies: `lang`, or else the system's.
    pub spoken: Lang,
    /// `PROVIDER:NAME`.
    pub model: Option<String>,
    /// With `***` for each part that may be a secret. Sent back like that, the part is kept.
    pub model_url: Option<String>,
    /// Whether Gemini is asked to keep what it draws.
    pub keep_drawings: bool,
    pub embedding_model: Option<String>,
    /// Whether the text in photos is indexed too.
    pub read_photos: bool,
    pub providers: Vec<ProviderInfo>,
    /// Absent until the first run is past its folders.
    pub welcome: Option<Welcome>,
}

/// How far the page's first run has come in this home.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Welcome {
    Model,
    Over,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProviderInfo {
    pub id: &'static str,
    pub default_model: Option<&'static str>,
    pub default_url: Option<&'static str>,
    /// Where a person gets a key. Without one, the provider needs no key.
    pub key_page: Option<&'static str>,
    /// The environment variable in which a key for it was found.
    pub key_variable: Option<&'static str>,
}

/// What is left out stays as it is, and an empty text goes back to the default.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PreferenceChanges {
    /// `ko` or `en`.
    pub lang: Option<String>,
    /// A Hugging Face repository, a folder, or `none`.
    pub embedding_model: Option<String>,
    pub keep_drawings: Option<bool>,
    pub read_photos: Option<bool>,
    pub welcome: Option<Welcome>,
}

impl App {
    pub fn preferences(&self) -> Result<Preferences, Problem> {
        let Settings { lang, embedding_model, .. } = &self.setup.settings;
        let choice = self.setup.model_choice()?;
        Ok(Preferences {
            lang: self.setup.environment.get("JIPSA_LANG").and_then(Lang::of_locale).or(*lang),
            spoken: self.lang(),
            model: choice.as_ref().map(|choice| choice.model.to_string()),
            model_url: choice.and_then(|choice| shown_url::mask(&choice.url?)),
            keep_drawings: self.setup.settings.keeps_drawings(),
            embedding_model: self.setup.text("JIPSA_EMBEDDING_MODEL", embedding_model),
            read_photos: self.setup.settings.read_photos.unwrap_or_default(),
            providers: Provider::ALL.map(|provider| self.provider_info(provider)).into(),
            welcome: self.welcome(),
        })
    }

    /// Writes `config.toml`, which an app that is opened afterwards reads.
    pub fn change_preferences(&self, changes: &PreferenceChanges) -> Result<(), Problem> {
        let (lang, model) = (changes.lang.as_deref(), changes.embedding_model.as_deref());
        if let Some(lang) =
            lang.filter(|it| !it.is_empty() && !Lang::ALL.map(Lang::code).contains(it))
        {
            return Err(problem!(Invalid: "lang_invalid", value = lang));
        }
        let is_valid =
            |model: &str| ["", "none"].contains(&model) || jipsa_embed::parse_source(model).is_ok();
        if let Some(model) = model.filter(|model| !is_valid(model)) {
            return Err(problem!(Invalid: "embedding_model_invalid", value = model));
        }
        let given = [("lang", lang), ("embedding_model", model)].into_iter();
        let given =
            given.filter_map(|(key, text)| Some((key, Some(text?).filter(|t| !t.is_empty()))));
        let given: Vec<_> = given.collect();
        if !given.is_empty() {
            Settings::change(&self.setup.home, &given)?;
        }
        if let Some(welcome) = &changes.welcome {
            file::write(&self.home().data(WELCOME_FILE), json!(welcome).to_string().as_bytes())?;
        }
        let switches =
            [("keep_drawings", changes.keep_drawings), ("read_photos", changes.read_photos)];
        let mut given = switches.into_iter().filter_map(|(key, on)| Some((key, on?)));
        given.try_for_each(|(key, on)| Settings::switch(&self.setup.home, key, on))
    }

    /// Without a legible note, the page goes by what the home holds.
    fn welcome(&self) -> Option<Welcome> {
        serde_json::from_str(&file::read_text(&self.home().data(WELCOME_FILE)).ok()??).ok()
    }

    fn provider_info(&self, provider: Provider) -> ProviderInfo {
        ProviderInfo {
            id: provider.id(),
            default_model: provider.default_model(),
            default_url: provider.default_url(),
            key_page: provider.key_page(),
            key_variable: self.key_variable(provider),
        }
    }
}
