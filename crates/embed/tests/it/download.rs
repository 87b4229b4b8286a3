use std::net::TcpListener;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use jipsa_downloads::{Error as Download, Pinned, digest};
use jipsa_embed::{Cache, Error, Model, Progress, Result, prepare};

use crate::fake_hub::{COMMIT, FakeHub, Fault, listen};
use crate::tiny::{self, WEIGHTS};

fn get(hub: &FakeHub) -> Result<Model> {
    prepare(&hub.source, &hub.cache, |_| {})
}

fn downloaded_weights(hub: &FakeHub) -> PathBuf {
    hub.cache.downloads.join("models--test--tiny/snapshots").join(COMMIT).join(WEIGHTS)
}

#[test]
fn a_model_is_downloaded_once_with_progress() {
    let hub = FakeHub::start();
    assert_eq!(Model::cached(&hub.source, &hub.cache), None);

    let mut reports = Vec::new();
    let model = prepare(&hub.source, &hub.cache, |report| reports.push(report)).unwrap();
    let weights = tiny::files().remove(WEIGHTS).unwrap();
    let total = weights.len() as u64;
    let complete = Progress::Downloading { file: WEIGHTS, done: total, total };
    assert!(reports.ends_with(&[complete, Progress::Converting]), "{reports:?}");
    assert_eq!(fs::read(downloaded_weights(&hub)).unwrap(), weights);

    hub.state().requests = 0;
    assert_eq!(Model::cached(&hub.source, &hub.cache).as_ref(), Some(&model));
    assert_eq!(get(&hub).unwrap(), model);
    assert_eq!(hub.state().requests, 0);
}

#[test]
fn callers_at_the_same_time_share_one_download() {
    let hub = FakeHub::start();
    let models = thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| get(&hub))).map(|caller| caller.join().unwrap().unwrap())
    });
    assert!(models.iter().all(|model| *model == models[0]));
    assert_eq!(hub.state().downloads, [0]);
}

#[test]
fn a_broken_off_download_resumes_if_the_server_can() {
    for (fault, second_start) in [(None, 5000), (Some(Fault::IgnoreRange), 0)] {
        let hub = FakeHub::start();
        hub.state().fault = Some(Fault::CutAfter(5000));
        assert!(matches!(get(&hub), Err(Error::Download(Download::Offline { .. }))));
        assert_eq!(Model::cached(&hub.source, &hub.cache), None);

        hub.state().fault = fault;
        get(&hub).unwrap();
        assert_eq!(hub.state().downloads, [0, second_start]);
    }
}

#[test]
fn a_garbled_download_is_refused_and_not_kept() {
    let hub = FakeHub::start();
    hub.state().fault = Some(Fault::Garble);
    assert!(matches!(get(&hub), Err(Error::Download(Download::Garbled { .. }))));
    get(&hub).unwrap();
    assert_eq!(hub.state().downloads, [0, 0]);
}

#[test]
fn a_download_damaged_on_disk_is_fetched_again() {
    let hub = FakeHub::start();
    let model = get(&hub).unwrap();
    fs::remove_dir_all(&hub.cache.converted).unwrap();
    fs::write(downloaded_weights(&hub), "cut short").unwrap();
    assert_eq!(get(&hub).unwrap(), model);
}

#[test]
fn offline_there_is_only_what_was_downloaded_before() {
    let hub = FakeHub::start();
    let offline = Cache { offline: true, ..hub.cache.clone() };
    assert!(matches!(
        prepare(&hub.source, &offline, |_| {}),
        Err(Error::Download(Download::Offline { .. }))
    ));
    assert_eq!(hub.state().requests, 0);

    let model = get(&hub).unwrap();
    fs::remove_dir_all(&hub.cache.converted).unwrap();
    hub.state().requests = 0;
    assert_eq!(prepare(&hub.source, &offline, |_| {}).unwrap(), model);
    assert_eq!(hub.state().requests, 0);
}

#[test]
fn a_hub_that_fails_or_stays_silent_is_offline() {
    let hub = FakeHub::start();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let replying = |reply: &'static str| listen(move |_, _| reply.into());
    for (endpoint, cause) in [
        (format!("http://{}", silent.local_addr().unwrap()), "timed out"),
        (replying(""), "closed"),
        (replying("HTTP/1.1 503 Service Unavailable\r\n\r\n"), "503"),
        (replying("HTTP/1.1 200 OK\r\n\r\n"), "does not answer like"),
        (replying("HTTP/1.1 200 OK\r\nx-repo-commit: ../..\r\n\r\n"), "does not answer like"),
    ] {
        let timeout = Duration::from_secs(if cause == "timed out" { 1 } else { 30 });
        let cache = Cache { endpoint, timeout, ..hub.cache.clone() };
        let error = prepare(&hub.source, &cache, |_| {}).unwrap_err();
        assert!(
            matches!(&error, Error::Download(Download::Offline { reason, .. }) if reason.contains(cause)),
            "{error}"
        );
    }
}

#[test]
fn an_unknown_repository_is_not_found() {
    let hub = FakeHub::start();
    let result = prepare(&"test/other".parse().unwrap(), &hub.cache, |_| {});
    assert!(matches!(result, Err(Error::Download(Download::NotFound { .. }))));
}

#[test]
fn another_architecture_is_refused_before_its_weights_are_fetched() {
    let hub = FakeHub::start();
    hub.state().files.insert("config.json", br#"{"model_type": "mpnet"}"#.into());
    assert!(matches!(get(&hub), Err(Error::Unsupported(reason)) if reason.contains("mpnet")));
    assert!(hub.state().downloads.is_empty());
}

#[test]
fn a_pinned_file_is_taken_only_with_its_own_checksum() {
    let hub = FakeHub::start();
    let weights = tiny::files().remove(WEIGHTS).unwrap();
    let sha256 = digest::of_bytes(&weights).leak();
    let pinned = Pinned { repository: "test/tiny", commit: COMMIT, file: WEIGHTS, sha256 };
    let fetch = || pinned.fetch(&hub.cache, &mut |_| {});

    // The hub describes the other content truly, so only the pin can refuse it.
    hub.state().files.insert(WEIGHTS, b"other weights".into());
    assert!(matches!(fetch(), Err(Download::Garbled { .. })));
    assert!(!downloaded_weights(&hub).exists());

    hub.state().files.insert(WEIGHTS, weights.clone());
    assert_eq!(fs::read(fetch().unwrap()).unwrap(), weights);
    hub.state().requests = 0;
    assert_eq!(fetch().unwrap(), downloaded_weights(&hub));
    assert_eq!(hub.state().requests, 0);

    fs::write(downloaded_weights(&hub), "cut short").unwrap();
    assert_eq!(fs::read(fetch().unwrap()).unwrap(), weights);
}
