use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Part, Tool, VideoCard, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::youtube::{Listing, Video};
use crate::{Videos, clock};

pub(super) const MOST_VIDEOS: usize = 50;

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

#[derive(Serialize, JsonSchema)]
pub(crate) struct Found {
    pub(super) videos: Vec<Video>,
    /// Why the list is empty or short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) note: Option<String>,
}

impl Tool for SearchVideos {
    const NAME: &'static str = "search_videos";
    const EFFECTS: &[Effect] = &[Effect::OutsideRead];
    type Host = Videos;
    type Output = Found;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Found>, Problem> {
        let listing = videos.youtube.search(&self.query, self.limit.unwrap_or(20), call)?;
        let mut found = Found::new(listing, call.lang);
        if found.videos.is_empty() {
            found.note = Some(message!("videos_none", query = self.query).render(call.lang));
        }
        let parts = found.parts(call.lang);
        Ok(Done::new(found, parts))
    }
}

impl Found {
    pub(super) fn new(Listing { videos, cut_short }: Listing, lang: Lang) -> Self {
        let note = |why: Problem| message!("videos_cut_short", cause = why.report(lang).message);
        Self { videos, note: cut_short.map(|why| note(why).render(lang)) }
    }

    pub(super) fn parts(&self, lang: Lang) -> Vec<Part> {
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
        let card = |&Video { ref id, ref title, ref channel, duration_s, views, age_s, .. }| {
            let (id, title, channel) = (id.to_string(), title.clone(), channel.clone());
            VideoCard { id, title, channel, duration_s, views, age_s }
        };
        let text = (1..).zip(&self.videos).map(line).collect::<Vec<_>>().join("\n");
        let list = Part::new(text, View::Videos { videos: self.videos.iter().map(card).collect() });
        [list].into_iter().chain(self.note.clone().map(Part::from)).collect()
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
