use jipsa_messages::Problem;
use jipsa_toolbox::{Call, Done, Effect, Fidelity, Part, Thing, Tool, View, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Videos;
use crate::address::VideoLink;
use crate::summary::{Mode, Summarizer};

/// Spends credits.
///
/// Has the user's model summarize a YouTube video from its captions. The other video tools are
/// free, so narrow the choice with them first. A repeat costs nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SummarizeVideo {
    /// An id or URL.
    #[schemars(length(max = 2000))]
    video: String,
    /// The language to write in, such as `ko`, whatever the video's. If left out, the user's.
    #[schemars(length(max = 24))]
    lang: Option<String>,
    /// Prose if left out. Each bullet starts with its time.
    mode: Option<Mode>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    summary: String,
    /// What it cost: none if it came from the cache.
    model_calls: u32,
    /// The model stopped before the summary's end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

impl Tool for SummarizeVideo {
    const NAME: &'static str = "summarize_video";
    const EFFECTS: &[Effect] = &[Effect::Spend, Effect::AskModel];
    type Host = Videos;
    type Output = Summary;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Summary>, Problem> {
        let id = self.video.parse::<VideoLink>()?.id;
        let mut summarizer = Summarizer::new(videos, call)?;
        let transcript = videos.transcript(&id, None, call)?;
        let lang = given(&self.lang).unwrap_or(call.lang.code());
        let summary =
            summarizer.summarize(&transcript.blocks, lang, self.mode.unwrap_or_default())?;
        let Summarizer { model_calls, cut, .. } = summarizer;
        let part = Part::new(summary.clone(), View::Prose { unfinished: cut });
        let mut done = Done::new(Summary { summary, model_calls, cut }, [part]);
        done.declared.model_calls = model_calls;
        let fidelity = if cut { Fidelity::Altered } else { Fidelity::Exact };
        Ok(done.with_fidelity(fidelity).about(Thing::Video { id: id.to_string() }))
    }
}
