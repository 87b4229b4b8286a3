use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use jipsa_embed::{Cache, Source};
use jipsa_index::{
    Cancel, Cursor, Depth, Embedding, Excerpt, Filters, Index, Landmark, Location, Report,
    Settings, Sort, Worker,
};
use tempfile::TempDir;

/// An index of one folder, `files`, to which all names here are relative.
pub(crate) struct Home {
    pub(crate) index: Index,
    pub(crate) settings: Settings,
    pub(crate) files: PathBuf,
    _folder: TempDir,
}

impl Home {
    /// A home with these files, not yet indexed, and no model.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, |_| ())
    }

    /// Like [`Home::new`], with names and words indexed.
    pub(crate) fn indexed(files: &[(&str, &str)]) -> Self {
        let home = Self::new(files);
        home.update(Depth::Words);
        home
    }

    pub(crate) fn with_model(files: &[(&str, &str)]) -> Self {
        Self::with(files, |settings| {
            settings.embedding = Some(embedding(jipsa_embed::default_source()))
        })
    }

    pub(crate) fn with(files: &[(&str, &str)], adjust: impl FnOnce(&mut Settings)) -> Self {
        let folder = TempDir::new().unwrap();
        let top = jipsa_platform::paths::canonical(folder.path()).unwrap();
        let mut settings = Settings {
            folder: top.join("index"),
            private: Vec::new(),
            user_folder: Some(top.clone()),
            extractor: worker("extract"),
            limits: jipsa_extract::Limits::default(),
            language: String::new(),
            embedding: None,
            ocr: None,
        };
        adjust(&mut settings);
        let index = Index::open(settings.clone());
        let home = Self { index, settings, files: top.join("files"), _folder: folder };
        fs::create_dir_all(&home.files).unwrap();
        files.iter().for_each(|(name, text)| home.write(name, text));
        home.index.add_folders(&[&home.files], Depth::Words).unwrap();
        home
    }

    /// The same index as another process would have it, sharing nothing but the disk.
    pub(crate) fn reopen(&self) -> Index {
        Index::open(self.settings.clone())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.files.join(name)
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub(crate) fn update(&self, depth: Depth) -> Report {
        self.index.update(None, depth, &Cancel::default(), |_| ()).unwrap()
    }

    pub(crate) fn search(&self, query: &str) -> Vec<String> {
        let hits = self.index.search(query, &Filters::default(), 10).unwrap().hits;
        assert!(hits.iter().all(|hit| hit.score >= 0.5), "{query}");
        hits.iter().map(|hit| self.name(&hit.path)).collect()
    }

    /// The guesses of a search that has no hit.
    #[track_caller]
    pub(crate) fn guesses(&self, query: &str) -> Vec<String> {
        let answer = self.index.search(query, &Filters::default(), 10).unwrap();
        assert_eq!(answer.hits, [], "{query}");
        assert!(answer.near.iter().all(|hit| hit.score < 0.5), "{query}");
        answer.near.iter().map(|hit| self.name(&hit.path)).collect()
    }

    /// Reads with headings marked as `<Heading>`.
    pub(crate) fn read(
        &self,
        name: impl AsRef<Path>,
        cursor: Option<Cursor>,
        query: Option<&str>,
        max_chars: usize,
    ) -> jipsa_index::Result<Excerpt> {
        self.index.read(&self.path(name), cursor, query, max_chars, &|location| match location {
            Landmark::Place(Some(Location::Heading(heading))) => format!("<{heading}>"),
            Landmark::Place(_) => String::new(),
            Landmark::TablePart(part) => format!("<{part:?}>\n"),
        })
    }

    /// The text of each page, up to the last cursor.
    pub(crate) fn pages(&self, name: &str, query: Option<&str>, max_chars: usize) -> Vec<String> {
        let read = |cursor| self.read(name, cursor, query, max_chars).unwrap();
        let next = |page: &Excerpt| Some(read(page.next_cursor?.to_string().parse().ok()));
        std::iter::successors(Some(read(None)), next).map(|page| page.text).collect()
    }

    /// Every indexed file, sorted.
    pub(crate) fn all(&self) -> Vec<String> {
        let hits =
            self.index.find(None, Sort::Match, &Filters::default(), usize::MAX).unwrap().hits;
        let mut names: Vec<_> = hits.iter().map(|hit| self.name(&hit.path)).collect();
        names.sort();
        names
    }

    pub(crate) fn name(&self, path: &Path) -> String {
        path.strip_prefix(&self.files).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }

    /// Waits until a search gives exactly these files.
    #[track_caller]
    pub(crate) fn comes_to_find(&self, query: &str, names: &[&str]) {
        eventually(|| self.search(query) == names);
    }
}

pub(crate) fn embedding(source: Source) -> Embedding {
    let idle = Duration::from_secs(60);
    Embedding {
        worker: worker("embed"),
        former: jipsa_embed::former_source(&source),
        source,
        cache: Cache::from_vars(|name| std::env::var_os(name)),
        idle,
        should_rest: || false,
    }
}

fn worker(job: &str) -> Worker {
    Worker { program: env!("CARGO_BIN_EXE_jipsa-index-worker").into(), args: vec![job.into()] }
}

/// Waits for a condition. The deadline only keeps a failure from hanging.
#[track_caller]
pub(crate) fn eventually(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(25));
    }
}

/// Text in the shape of a private key.
pub(crate) fn private_key() -> String {
    let armour = |edge| format!("-----{edge} OPENSSH PRIVATE KEY-----");
    format!(
        "{}\n{}{}\n",
        armour("BEGIN"),
        format!("{}\n", "Qk9H".repeat(16)).repeat(4),
        armour("END")
    )
}

pub(crate) const NOTHING: [&str; 0] = [];
