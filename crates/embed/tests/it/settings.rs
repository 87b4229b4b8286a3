use std::path::Path;

use jipsa_downloads::Error as Download;
use jipsa_embed::{Cache, Error, Source};

#[test]
fn a_setting_names_a_repository_or_a_folder() {
    let parse = |setting: &str| jipsa_embed::parse_source(setting);
    assert_eq!(parse(" owner/model-1.5 ").unwrap(), Source::Repository("owner/model-1.5".into()));
    assert_eq!(
        parse(&jipsa_embed::default_source().to_string()).unwrap(),
        jipsa_embed::default_source()
    );
    assert_eq!(parse("small").unwrap(), jipsa_embed::small_source());
    for folder in ["/models/내 모델", "./owner/model", "../model"] {
        assert_eq!(parse(folder).unwrap(), Source::Folder(folder.into()));
    }
    let home = std::env::home_dir().unwrap();
    assert_eq!(parse("~/model").unwrap(), Source::Folder(home.join("model")));
    for invalid in ["", "model", "a/b/c", "a/..", "a/", "a/b?c", "a--b/c"] {
        assert!(
            matches!(parse(invalid), Err(Error::Download(Download::InvalidSource(_)))),
            "{invalid}"
        );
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
