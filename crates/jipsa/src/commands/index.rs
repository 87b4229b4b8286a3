use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use jipsa_app::App;
use jipsa_index::{Cancel, Depth, ModelProgress, Progress};
use jipsa_messages::{Lang, Message, Problem};
use jipsa_tools_files::Stage;
use tokio::task::block_in_place;

use crate::output::{Exit, Output};
use crate::signals;

#[derive(Args)]
pub(crate) struct Index {
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    #[arg(long)]
    words_only: bool,
}

impl Index {
    pub(crate) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let files = app.files();
        let folders = self.folders.iter().map(|folder| files.typed_folder(folder));
        let folders = folders.collect::<Result<Vec<_>, _>>()?;
        let depth = if self.words_only { Depth::Words } else { Depth::Full };

        let cancel = Cancel::default();
        let switch = cancel.clone();
        tokio::spawn(async move {
            signals::interrupt().await;
            switch.cancel();
        });
        let mut gauge = Gauge::new(output.lang);
        let show = move |progress| gauge.show(progress);
        let indexed = block_in_place(|| files.index(&folders, depth, &cancel, show, output.lang))?;
        Ok(output.report(&indexed, indexed.parts(output.lang).into_iter().map(|it| it.text)))
    }
}

/// One progress bar for each stage in turn. It shows on a terminal only, and clears when dropped.
struct Gauge {
    lang: Lang,
    stage: Option<(Message, ProgressBar)>,
}

impl Gauge {
    const SPINNER: &str = "{spinner} {msg}";
    const COUNT: &str = "{spinner} {msg} {human_pos}";
    const FILES: &str = "{msg} {wide_bar} {human_pos}/{human_len} {eta_precise}";
    const BYTES: &str = "{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta_precise}";

    fn new(lang: Lang) -> Self {
        Self { lang, stage: None }
    }

    fn show(&mut self, progress: Progress) {
        let Stage { label, done, total } = Stage::from(&progress);
        let template = match progress {
            Progress::Crawling { .. } => Self::COUNT,
            Progress::Reading { .. }
            | Progress::Embedding { .. }
            | Progress::Recognizing { .. } => Self::FILES,
            Progress::Model(ModelProgress::Downloading { .. })
            | Progress::OcrModel(ModelProgress::Downloading { .. }) => Self::BYTES,
            Progress::Model(_) | Progress::OcrModel(_) => Self::SPINNER,
        };
        self.stage.take_if(|(shown, _)| *shown != label);
        let (_, bar) = self.stage.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template);
            let bar = ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_message(label.render(self.lang))
                .with_position(done);
            if !bar.is_hidden() {
                bar.enable_steady_tick(std::time::Duration::from_millis(100));
            }
            (label, bar)
        });
        bar.set_length(total);
        bar.set_position(done);
    }
}
