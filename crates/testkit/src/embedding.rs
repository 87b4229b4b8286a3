use std::env;

use crate::Sandbox;

impl Sandbox {
    /// Shares the real user's Hugging Face cache and way to the hub, so that the embedding model
    /// is downloaded once for all tests.
    pub fn use_embedding_model(&mut self) {
        self.unset("HF_HUB_OFFLINE");
        // The way to the hub is open now, and a picture would have that model fetched as well.
        self.set("JIPSA_OCR_MODEL", "none");
        let usual = || dirs::home_dir().expect("this account has no home").join(".cache");
        let cache = env::var_os("XDG_CACHE_HOME").map_or_else(usual, Into::into);
        self.set("HF_HOME", cache.join("huggingface"));
        for (name, value) in env::vars_os() {
            let name = name.to_string_lossy();
            let is_proxy = name.to_uppercase().ends_with("_PROXY");
            if is_proxy || name.starts_with("HF_") || name.starts_with("SSL_CERT_") {
                self.set(&name, value);
            }
        }
    }
}
