use jipsa_messages::{Problem, problem};
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::Deserialize;

use super::open_in_app::Playing;
use crate::Videos;

/// Plays the first search result.
///
/// Searches YouTube, for a song or any other video.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayYoutube {
    #[schemars(length(max = 500))]
    query: String,
}

impl Tool for PlayYoutube {
    const NAME: &'static str = "play_youtube";
    const EFFECTS: &[Effect] = &[Effect::Action];
    type Host = Videos;
    type Output = Playing;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Playing>, Problem> {
        let first = videos.youtube.search(&self.query, 1, call)?.videos.pop();
        let video = first.ok_or_else(|| problem!("videos_none", query = self.query))?;
        videos.play(video.id, 0, &video.title, call)
    }
}
