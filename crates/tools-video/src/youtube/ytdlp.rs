//! The user's `yt-dlp`, which is mended within days when YouTube changes.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use jipsa_messages::{Cure, Problem, problem};
use jipsa_platform::process;
use jipsa_platform::tree::Tree;
use jipsa_toolbox::Call;
use serde_json::Value;
use tokio::time::timeout;

use super::info::Track;
use super::{Channel, Info, Listing, Video, items, refusal, text};
use crate::address::{ChannelId, VideoId};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct YtDlp {
    /// Without one, the `yt-dlp` on the `PATH`, if there is any.
    pub program: Option<PathBuf>,
    /// All of its environment.
    pub variables: BTreeMap<String, String>,
}

impl YtDlp {
    pub(super) const NAME: &str = "yt-dlp";

    pub(super) fn info(&self, id: &VideoId, call: &Call) -> Result<Info, Problem> {
        let video =
            self.describe(&["--no-playlist", "--ignore-no-formats-error"], &id.url(0), call)?;
        let mut tracks = Vec::new();
        for (list, automatic) in [("subtitles", false), ("automatic_captions", true)] {
            for (lang, files) in video[list].as_object().into_iter().flatten() {
                // It also lists every machine translation, which YouTube mostly refuses.
                let is_original = |url: &str| !url.contains("tlang=");
                let file = items(files)
                    .find(|it| it["ext"] == "json3" && it["url"].as_str().is_some_and(is_original));
                let track = file.filter(|_| !lang.ends_with("-orig"));
                tracks.extend(track.and_then(|file| Track::new(lang, automatic, &file["url"])));
            }
        }
        Ok(Info {
            id: id.clone(),
            title: text(&video["title"]).ok_or_else(|| refusal::unknown_layout(Self::NAME))?,
            channel: text(&video["channel"]),
            channel_id: channel_id(&video),
            duration_s: whole(&video["duration"]),
            published: None,
            tracks,
            original: text(&video["language"]),
            source: Self::NAME.to_owned(),
        })
    }

    pub(super) fn search(
        &self,
        query: &str,
        limit: usize,
        call: &Call,
    ) -> Result<Listing, Problem> {
        listing(&self.describe(&["--flat-playlist"], &format!("ytsearch{limit}:{query}"), call)?)
    }

    pub(super) fn uploads(
        &self,
        page: &str,
        limit: usize,
        call: &Call,
    ) -> Result<(Channel, Listing), Problem> {
        let flags = ["--flat-playlist", "--playlist-items", &format!("1:{limit}")];
        let list = self.describe(&flags, &format!("{page}/videos"), call)?;
        let channel = channel_id(&list).zip(text(&list["channel"]));
        let (id, title) = channel.ok_or_else(|| refusal::unknown_layout(Self::NAME))?;
        Ok((Channel { id, title }, listing(&list)?))
    }

    fn describe(&self, flags: &[&str], target: &str, call: &Call) -> Result<Value, Problem> {
        let mut command = process::command(self.program.as_deref().unwrap_or(Self::NAME.as_ref()));
        command.env_clear().envs(&self.variables).envs(jipsa_fetch::proxy::variables());
        // Its settings could make it download, or run a command.
        command.args(["--ignore-config", "--skip-download", "--dump-single-json"]);
        command.args(flags).args(["--", target]);
        let failed = |cause: &dyn std::fmt::Display| problem!("ytdlp_failed", cause = cause);
        let output =
            match call.wait(async { timeout(PATIENCE, Tree::output(command.into())).await })? {
                Ok(Ok(output)) => output,
                Ok(Err(cause)) if cause.kind() == ErrorKind::NotFound && self.program.is_none() => {
                    return Err(problem!("ytdlp_absent")
                        .with_cure(Cure::Install { program: Self::NAME.into() }));
                }
                Ok(Err(cause)) => return Err(failed(&cause)),
                Err(cause) => return Err(failed(&cause)),
            };
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(failed(&complaint.lines().last().unwrap_or_default()));
        }
        serde_json::from_slice(&output.stdout).map_err(|cause| failed(&cause))
    }
}

fn listing(list: &Value) -> Result<Listing, Problem> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let video = |entry: &Value| {
        Some(Video {
            id: VideoId::new(entry["id"].as_str()?)?,
            title: text(&entry["title"])?,
            channel: text(&entry["channel"]),
            channel_id: channel_id(entry),
            duration_s: whole(&entry["duration"]),
            views: whole(&entry["view_count"]),
            age_s: whole(&entry["timestamp"]).map(|then| now.saturating_sub(then)),
        })
    };
    let videos: Vec<_> = items(&list["entries"]).filter_map(video).collect();
    // It was asked because a reply made no sense, so its silence proves nothing.
    if videos.is_empty() {
        return Err(refusal::unknown_layout(YtDlp::NAME));
    }
    Ok(Listing { videos, cut_short: None })
}

fn channel_id(entry: &Value) -> Option<ChannelId> {
    ChannelId::new(entry["channel_id"].as_str()?)
}

fn whole(number: &Value) -> Option<u64> {
    number.as_f64().map(|number| number as u64)
}
