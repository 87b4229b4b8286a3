use jipsa_language::{Slots, Text};
use jipsa_locales::korean::without_object_particle;
use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Tool, variant};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::open_in_app::Playing;
use crate::Videos;

const WHAT_TO_PLAY: &str = "what to play";

/// Plays the first search result.
///
/// Searches YouTube, for a song or any other video.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayYoutube {
    #[schemars(length(max = 500))]
    query: String,
}

/// How far the rest of a sentence shows that its words are for YouTube.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verb {
    /// "Play … on YouTube", "play the song …".
    Certain,
    /// "Play …", which also takes games and machines.
    Playing,
    /// "… 듣고 싶어", which also takes whatever someone has to say.
    Hearing,
    /// "Turn on …", which takes anything.
    Any,
}

impl Tool for PlayYoutube {
    const NAME: &'static str = "play_youtube";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Videos>] =
        &[("play_youtube", play), ("play_what", ask_what), ("play_answer", answer)];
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
    let points_back = words.contains("particular") && words.contains("recording");
    if points_back || words.is("any-tunes") || words.contains("other-player") {
        return Err(Miss::Unsure);
    }
    let is_plain = !words.contains("particular") && !words.contains("play-detail");
    let is_music = words.is("kind-of-tunes") || is_plain && words.ends_with("tunes");
    // "에어컨 틀어줘" and "play chess" have the verbs of music, so there the words must name it.
    let is_sure = match variant(slots, "verb").unwrap_or(Verb::Certain) {
        _ if is_music => true,
        Verb::Certain => is_plain || is_credited(&words),
        Verb::Any => return Err(Miss::Unsure),
        _ if words.contains("unplayable") => return Err(Miss::Unsure),
        Verb::Hearing => is_plain && words.is("well-known"),
        Verb::Playing => is_plain && words.is("well-known") || is_credited(&words),
    };
    match is_sure {
        true => Ok(playing(query)),
        false => Err(Miss::Near(playing(query), message!("play_offer", query = query))),
    }
}

/// A title may have any words, once it comes with its artist: "Smoke on the Water by Deep Purple".
fn is_credited(words: &Text<'_>) -> bool {
    let is_name = |artist: Text<'_>| {
        ["particular", "play-detail", "no-artist"].iter().all(|class| !artist.contains(class))
    };
    let ways = words.parses("credited");
    ways.iter().filter_map(|way| way.get("artist")).any(|artist| is_name(words.part(artist)))
}

fn ask_what(_: &Slots<'_>, _: &Videos, _: &Context<'_>) -> Calls {
    Err(Miss::ask(WHAT_TO_PLAY, message!("play_what"), &()))
}

/// A longer reply may as well be a new request.
fn answer(slots: &Slots<'_>, videos: &Videos, context: &Context<'_>) -> Calls {
    context.asked::<()>(WHAT_TO_PLAY).ok_or(Miss::Unsure)?;
    match play(slots, videos, context) {
        _ if context.sentence.is("play-nothing") => Err(Miss::Unsure),
        Err(Miss::Near(calls, _)) if context.sentence.as_str().split_whitespace().count() <= 2 => {
            Ok(calls)
        }
        outcome => outcome,
    }
}

fn playing(query: &str) -> Vec<Planned> {
    vec![PlayYoutube { query: query.to_owned() }.into()]
}
