use jipsa_language::Slots;
use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Thing, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::Videos;
use crate::address::{VideoId, VideoLink};

/// Plays a video, from second `t`.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenInApp {
    /// A YouTube id or URL.
    #[schemars(length(max = 2000))]
    video: String,
    /// If left out, the time in the URL, or else the start.
    #[schemars(range(min = 0))]
    t: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Playing {
    #[schemars(with = "String", transform = handle)]
    id: VideoId,
    #[schemars(transform = handle)]
    url: String,
}

impl Tool for OpenInApp {
    const NAME: &'static str = "open_in_app";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Videos>] = &[("play_link", play_link)];
    type Host = Videos;
    type Output = Playing;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Playing>, Problem> {
        let VideoLink { id, start } = self.video.parse()?;
        // A transcript's times have fractions, and a link's don't.
        let start = self.t.map_or(start, |t| t as u64);
        videos.play(id.clone(), start, &id.url(start), call)
    }
}

fn play_link(slots: &Slots<'_>, _: &Videos, _: &Context<'_>) -> Calls {
    // Any word of eleven letters could be a bare id.
    let is_link =
        |words: &&str| words.contains('/') && words.bytes().all(|it| it.is_ascii_graphic());
    let link = slots.get("link").filter(is_link).filter(|link| link.parse::<VideoLink>().is_ok());
    Ok(vec![OpenInApp { video: link.ok_or(Miss::Unsure)?.to_owned(), t: None }.into()])
}

impl Videos {
    /// The address of YouTube's own player, for a page to frame.
    pub fn embed_url(video: &str, start: u64, origin: Option<&str>) -> Result<Url, Problem> {
        let VideoLink { id, .. } = video.parse()?;
        let origin = origin.unwrap_or("https://www.youtube-nocookie.com");
        let path = format!("/embed/{id}?autoplay=1&rel=0&start={start}");
        let url = Url::parse(origin).and_then(|origin| origin.join(&path));
        url.map_err(|_| problem!(Invalid: "not_a_web_address", url = origin))
    }

    /// `name` is what the reply calls it.
    pub(super) fn play(
        &self,
        id: VideoId,
        start: u64,
        name: &str,
        call: &Call,
    ) -> Result<Done<Playing>, Problem> {
        let url = id.url(start);
        self.player.play(&id.to_string(), start, &url)?;
        let text = message!("video_playing", name = name);
        Ok(call.done(Playing { id, url: url.clone() }, &text).about(Thing::Address { url }))
    }
}
