use std::process::{Command, Stdio};

use jipsa_embed::{Embedder, Error};

use crate::{WORKER, english, real_model};

#[test]
fn a_program_that_is_no_worker_is_an_error_on_first_use() {
    for program in ["no-such-program", env!("CARGO")] {
        let args = vec!["--version".into()];
        let mut embedder = Embedder::new(program.into(), args, real_model(&english()));
        assert!(embedder.embed(&[]).unwrap().is_empty());
        assert!(matches!(embedder.embed(&["text"]), Err(Error::Worker(_))));
        assert_eq!(embedder.worker_id(), None);
    }
}

#[test]
fn a_worker_ends_with_its_input() {
    assert!(Command::new(WORKER).stdin(Stdio::null()).status().unwrap().success());
}

#[cfg(target_os = "linux")]
mod process {
    use std::fs;
    use std::io::{BufRead, BufReader, Write};
    use std::path::Path;

    use jipsa_embed::{Cache, Priority, prepare};
    use serde_json::json;
    use tempfile::TempDir;

    use super::*;
    use crate::{embedder, tiny};

    fn niceness(process: &str) -> String {
        let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        stat.rsplit_once(')').unwrap().1.split_whitespace().nth(16).unwrap().to_owned()
    }

    #[test]
    fn a_worker_runs_at_its_priority_until_dropped() {
        let own = niceness("self");
        for (priority, expected) in [(Priority::Background, "19"), (Priority::Interactive, &own)] {
            let mut embedder = embedder(&real_model(&english())).with_priority(priority);
            embedder.embed(&["text"]).unwrap();
            let id = embedder.worker_id().unwrap().to_string();
            assert_eq!(niceness(&id), expected);
            drop(embedder);
            assert!(!Path::new("/proc").join(id).exists());
        }
    }

    #[test]
    fn a_killed_worker_is_replaced() {
        let mut embedder = embedder(&real_model(&english()));
        let before = embedder.embed(&["text"]).unwrap();
        let id = embedder.worker_id().unwrap();
        let kill = Command::new("sh").args(["-c", &format!("kill -9 {id}")]).status();
        assert!(kill.unwrap().success());
        assert_eq!(embedder.embed(&["text"]).unwrap(), before);
        assert_ne!(embedder.worker_id(), Some(id));
    }

    /// Closing the pipe is all that a worker sees of its parent's death.
    #[test]
    fn an_orphaned_worker_abandons_its_batch() {
        let home = TempDir::new().unwrap();
        tiny::write(&tiny::files(), home.path());
        let (source, cache) =
            (jipsa_embed::Source::Folder(home.path().into()), Cache::at(home.path()));
        let model = prepare(&source, &cache, |_| {}).unwrap();
        let store = fs::read_dir(cache.converted.join("v1")).unwrap().next().unwrap().unwrap();
        let folder = store.path().join(model.id()).into_os_string();

        let mut worker =
            Command::new(WORKER).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = worker.stdin.take().unwrap();
        writeln!(input, "{}", json!({"folder": folder, "priority": "Interactive"})).unwrap();
        writeln!(input, "{}", json!(vec!["a"; 50_000])).unwrap();
        drop(input);

        let replies = BufReader::new(worker.stdout.take().unwrap()).lines();
        let replies: Vec<_> = replies.map(Result::unwrap).filter(|it| !it.is_empty()).collect();
        assert!(matches!(&replies[..], [ready] if ready.ends_with(r#"{"Ok":[]}"#)), "{replies:?}");
        assert!(worker.wait().unwrap().success());
    }
}
