use std::path::Path;

use jipsa_embed::{Cache, Error, Source};

#[test]
fn a_setting_names_a_repository_or_a_folder() {
    let parse = |setting: &str| setting.parse::<Source>();
    assert_eq!(parse(" owner/model-1.5 ").unwrap(), Source::Repository("owner/model-1.5".into()));
    assert_eq!(parse(&Source::default().to_string()).unwrap(), Source::default());
    assert_eq!(parse("small").unwrap(), Source::small());
    for folder in ["/models/내 모델", "./owner/model", "../model"] {
        assert_eq!(parse(folder).unwrap(), Source::Folder(folder.into()));
    }
    let home = std::env::home_dir().unwrap();
    assert_eq!(parse("~/model").unwrap(), Source::Folder(home.join("model")));
    for invalid in ["", "model", "a/b/c", "a/..", "a/", "a/b?c", "a--b/c"] {
        assert!(matches!(parse(invalid), Err(Error::InvalidSource(_))), "{invalid}");
    }
}

#[test]
fn the_cache_follows_the_standard_variables() {
    let cache = |vars: &[(&str, &str)]| {
        Cache::from_vars(|name| vars.iter().find(|var| var.0 == name).map(|var| var.1.into()))
    };
    assert_eq!(cache(&[("XDG_CACHE_HOME", "/x"), ("HF_HOME", "")]), Cache::at("/x/huggingface"));
    assert_eq!(cache(&[("XDG_CACHE_HOME", "/x"), ("HF_HOME", "/h")]), Cache::at("/h"));

    let moved = cache(&[("HF_HOME", "/h"), ("HF_HUB_CACHE", "/c")]);
    assert_eq!(moved.downloads, Path::new("/c"));
    assert!(moved.converted.starts_with("/c"));

    assert_eq!(cache(&[("HF_ENDPOINT", "http://mirror.test")]).endpoint, "http://mirror.test");
    assert!(cache(&[("HF_HUB_OFFLINE", "True")]).offline);
    assert!(!cache(&[("HF_HUB_OFFLINE", "0")]).offline);
}
