use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::youtube::{Channel, Listing, Video};
use crate::{Videos, clock};

const MOST_VIDEOS: usize = 50;

/// Searches YouTube.
///
/// Free. Gives videos only, the most relevant first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SearchVideos {
    #[schemars(length(max = 500))]
    query: String,
    /// 20 if left out.
    #[schemars(range(min = 1, max = MOST_VIDEOS))]
    limit: Option<usize>,
}

/// Newest first. `channel` is a name, @handle, id or URL.
///
/// Lists a YouTube channel's videos, for free. A guessed handle may be someone else's: prefer the
/// name, and check the channel's title in the result.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListChannelVideos {
    #[schemars(length(max = 2000))]
    channel: String,
    /// 30 if left out.
    #[schemars(range(min = 1, max = MOST_VIDEOS))]
    limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Found {
    videos: Vec<Video>,
    /// Why the list is empty or short.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Uploads {
    channel: Channel,
    #[serde(flatten)]
    found: Found,
}

impl Tool for SearchVideos {
    const NAME: &'static str = "search_videos";
    const EFFECT: Effect = Effect::OutsideRead;
    type Host = Videos;
    type Output = Found;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Found>, Problem> {
        let listing = videos.youtube.search(&self.query, self.limit.unwrap_or(20), call)?;
        let mut found = Found::new(listing, call.lang);
        if found.videos.is_empty() {
            found.note = Some(message!("videos_none", query = self.query).render(call.lang));
        }
        Ok(Done { text: found.text(call.lang), data: found })
    }
}

impl Tool for ListChannelVideos {
    const NAME: &'static str = "list_channel_videos";
    const EFFECT: Effect = Effect::OutsideRead;
    type Host = Videos;
    type Output = Uploads;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Uploads>, Problem> {
        let limit = self.limit.unwrap_or(30);
        let (channel, listing) = videos.youtube.uploads(&self.channel, limit, call)?;
        let mut found = Found::new(listing, call.lang);
        if found.videos.is_empty() {
            found.note = Some(message!("channel_empty", name = channel.title).render(call.lang));
        }
        let heading = message!("channel_heading", name = channel.title, id = channel.id);
        let text = format!("{}\n{}", heading.render(call.lang), found.text(call.lang));
        Ok(Done { data: Uploads { channel, found }, text })
    }
}

impl Found {
    fn new(Listing { videos, cut_short }: Listing, lang: Lang) -> Self {
        let note = |why: Problem| message!("videos_cut_short", cause = why.report(lang).message);
        Self { videos, note: cut_short.map(|why| note(why).render(lang)) }
    }

    fn text(&self, lang: Lang) -> String {
        let line = |(place, video): (usize, &Video)| {
            let facts = [
                video.channel.clone(),
                video.duration_s.map(clock::format),
                video.views.map(|count| message!("video_views", count = count).render(lang)),
                video.age_s.map(|seconds| age(seconds, lang)),
                Some(format!("youtu.be/{}", video.id)),
            ];
            let facts: Vec<_> = facts.into_iter().flatten().collect();
            format!("{place}. {}\n   {}", video.title, facts.join(" · "))
        };
        (1..).zip(&self.videos).map(line).chain(self.note.clone()).collect::<Vec<_>>().join("\n")
    }
}

fn age(seconds: u64, lang: Lang) -> String {
    let message = match seconds / 3600 {
        0 => message!("video_minutes_ago", count = seconds / 60),
        hours @ ..24 => message!("video_hours_ago", count = hours),
        hours @ ..8760 => message!("video_days_ago", count = hours / 24),
        hours => message!("video_years_ago", count = hours / 8760),
    };
    message.render(lang)
}
