use jipsa_language::Slots;
use jipsa_locales::korean::without_object_particle;
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::open_in_app::Playing;
use crate::Videos;

/// Plays the first search result.
///
/// Searches YouTube, for a song or any other video.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayYoutube {
    #[schemars(length(max = 500))]
    query: String,
}

impl Tool for PlayYoutube {
    const NAME: &'static str = "play_youtube";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Videos>] = &[("play_youtube", play)];
    type Host = Videos;
    type Output = Playing;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Playing>, Problem> {
        let first = videos.youtube.search(&self.query, 1, call)?.videos.pop();
        let video = first.ok_or_else(|| problem!("videos_none", query = self.query))?;
        videos.play(video.id, 0, &video.title, call)
    }
}

fn play(slots: &Slots<'_>, _: &Videos, context: &Context<'_>) -> Calls {
    let query = without_object_particle(context.topic(slots, "query")?);
    let words = context.sentence.part(query);
    // "에어컨 틀어줘" and "play chess" have the same verbs, so the words must name music.
    let is_meant = !slots.has("music") || words.ends_with("tunes");
    let is_searchable = is_meant && !words.is("any-tunes") && !words.contains("particular");
    is_searchable.then(|| vec![PlayYoutube { query: query.to_owned() }.into()]).ok_or(Miss::Unsure)
}
