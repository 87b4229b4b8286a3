use std::path::PathBuf;

use jipsa_hub::Variables;
use jipsa_messages::{Lang, Problem};
use jipsa_secrets::names_a_secret;
use jipsa_store::Home;

/// What the process was started with. Only a binary reads these from the system.
#[derive(Clone, Default)]
pub struct Environment {
    pub variables: Variables,
    pub cwd: PathBuf,
    /// This program, which is started again as a [`Worker`](crate::Worker).
    pub executable: PathBuf,
    /// The system's locale, such as `ko-KR`.
    pub locale: Option<String>,
}

impl Environment {
    /// An empty variable counts as unset.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// The environment's choice, then the settings', then the sentence's, then the system's.
    pub fn lang(&self, configured: Option<Lang>, sentence: Option<&str>) -> Lang {
        let chosen = self.get("JIPSA_LANG").and_then(Lang::of_locale).or(configured);
        let system = || self.locale.as_deref().and_then(Lang::of_locale);
        chosen.or_else(|| Lang::of_sentence(sentence?)).or_else(system).unwrap_or_default()
    }

    /// The language that a text in a legacy encoding is likeliest to be in. Jipsa's English says
    /// nothing about that, as it is also for those whose own language Jipsa doesn't speak.
    pub fn text_language(&self, configured: Option<Lang>) -> &str {
        match self.lang(configured, None) {
            Lang::En => self.locale.as_deref().unwrap_or_default(),
            other => other.code(),
        }
    }

    pub fn home(&self) -> Result<Home, Problem> {
        self.get("JIPSA_HOME").map_or_else(Home::standard, |folder| Home::at(folder.as_ref()))
    }

    /// Shows one of Jipsa's own addresses in the user's browser. Returns whether that worked.
    pub fn browse(&self, url: &str) -> bool {
        let desktop = jipsa_platform::desktop::native(self.split_secrets().0.into_keys().collect());
        desktop.is_some_and(|desktop| desktop.open(url.as_ref()).is_ok())
    }

    /// The user's own home folder, as opposed to Jipsa's.
    pub(crate) fn user_folder(&self) -> Option<PathBuf> {
        self.get("HOME").or_else(|| self.get("USERPROFILE")).map(PathBuf::from)
    }

    /// The variables that no child may see, and the rest.
    pub(crate) fn split_secrets(&self) -> (Variables, Variables) {
        self.variables.clone().into_iter().partition(|(name, _)| names_a_secret(name))
    }
}
