//! The order in which vectors are made, and what is searched meanwhile.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jipsa_embed::{default_source, former_source, small_source};
use jipsa_index::{
    Cancel, Depth, Error, Filters, Folder, FolderState, Index, Meaning, Pass, Progress,
};

use crate::home::{Home, embedding, eventually};

const CHORES: [&str; 8] = ["sweep", "paint", "mend", "polish", "measure", "label", "move", "dust"];
const THINGS: [&str; 7] = ["porch", "shelf", "fence", "ladder", "window", "drawer", "gate"];
const ENDING: &str = "The spare key of the boathouse hangs behind the barometer.";

/// Many passages that each say something, and then [`ENDING`].
fn long_text() -> String {
    let chores = CHORES.iter().flat_map(|chore| THINGS.map(|thing| (chore, thing)));
    let lines =
        chores.map(|(chore, thing)| format!("We {chore} {thing} corners, {thing} {chore} day.\n"));
    lines.chain([ENDING.to_owned()]).collect()
}

fn small_home(files: &[(&str, &str)]) -> Home {
    Home::with(files, |settings| settings.embedding = Some(embedding(small_source())))
}

fn folder(index: &Index) -> Folder {
    index.folders().unwrap().remove(0)
}

#[test]
fn every_text_has_a_vector_before_any_has_all_and_none_is_made_twice() {
    let (long, other) = (long_text(), long_text().replace("We ", "They "));
    let files = [("a.txt", long.as_str()), ("b.txt", &other), ("note.txt", "Buy lemons")];
    let all = small_home(&files).update(Depth::Full).embedded;

    let (home, cancel) = (small_home(&files), Cancel::default());
    let outcome = home.index.update(None, Depth::Full, &cancel, |progress| {
        if matches!(progress, Progress::Embedding { pass: Pass::Rest, .. }) {
            cancel.cancel();
        }
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    let Folder { with_vectors, with_all_vectors, state, .. } = folder(&home.index);
    assert_eq!((with_vectors, with_all_vectors, state), (3, 1, FolderState::Embedding));
    assert_eq!(home.search("boathouse barometer").len(), 2, "words count as much as before");

    home.rename("a.txt", "renamed.txt");
    assert_eq!(home.update(Depth::Full).embedded, all - 3);
    assert_eq!(folder(&home.index).state, FolderState::Ready);
}

#[test]
fn figures_and_repeats_cost_nothing_and_an_addition_costs_itself() {
    let line = |it| format!("2031-04-09 12:{:02} sensor reading {it} accepted\n", it % 60);
    let log: String = (0..5_000).map(line).collect();
    let home = small_home(&[("sensor.log", &log)]);
    assert!(home.update(Depth::Full).embedded <= 2);

    home.write("notes.txt", long_text());
    assert!(home.update(Depth::Full).embedded > 2);
    home.write("notes.txt", long_text() + " Mind the loose plank.");
    assert_eq!(home.update(Depth::Full).embedded, 1);
}

#[test]
fn on_battery_the_watcher_gives_new_files_one_vector_and_rests() {
    static IS_UNPLUGGED: AtomicBool = AtomicBool::new(true);
    let home = Home::with(&[("long.txt", &long_text())], |settings| {
        let embedding = settings.embedding.insert(embedding(small_source()));
        embedding.should_rest = || IS_UNPLUGGED.load(Ordering::Relaxed);
        embedding.idle = Duration::from_millis(100);
    });
    home.index.add_folders(&[&home.files], Depth::Full).unwrap();
    let _watch = home.index.watch().unwrap();
    eventually(|| folder(&home.index).with_vectors == 1);
    home.write("note.txt", "Buy lemons");
    eventually(|| folder(&home.index).with_vectors == 2);
    let Folder { with_all_vectors, is_resting, .. } = folder(&home.index);
    assert_eq!((with_all_vectors, is_resting), (1, true));

    IS_UNPLUGGED.store(false, Ordering::Relaxed);
    eventually(|| folder(&home.index).state == FolderState::Ready);
}

#[test]
fn the_former_model_answers_until_the_new_one_has_caught_up() {
    let files =
        [("a.txt", "The puppy fetches a ball."), ("b.txt", "The bank raised interest rates.")];
    let former = former_source(&default_source()).unwrap();
    let mut home = Home::with(&files, |settings| settings.embedding = Some(embedding(former)));
    home.update(Depth::Full);
    home.settings.embedding = Some(embedding(default_source()));
    home.index = home.reopen();

    let models = || home.settings.folder.join("derived-1/vectors").read_dir().unwrap().count();
    let check = || {
        let answer =
            home.index.search("대출 비용이 올랐다는 소식", &Filters::default(), 1).unwrap();
        assert!(matches!(answer.meaning, Meaning::Used), "{answer:?}");
        assert_eq!(answer.hits.iter().chain(&answer.near).next().unwrap().name, "b.txt");
        assert_eq!(models(), 1);
    };
    check();
    assert_eq!(home.update(Depth::Full).embedded, 2);
    check();
}
