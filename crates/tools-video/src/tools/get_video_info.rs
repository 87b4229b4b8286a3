use std::time::Duration;

use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Part, Tool, VideoCard, View, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::address::{ChannelId, VideoId, VideoLink};
use crate::youtube::Info;
use crate::{Videos, clock};

/// Its caption links expire after a few hours.
const INFO_LIFE: Duration = Duration::from_hours(1);

/// `video` is an id or URL.
///
/// A YouTube video's title, channel and caption languages. Free, and downloads no captions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetVideoInfo {
    #[schemars(length(max = 2000))]
    video: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Details {
    #[schemars(with = "String", transform = handle)]
    id: VideoId,
    title: String,
    channel: Option<String>,
    #[schemars(with = "Option<String>", transform = handle)]
    channel_id: Option<ChannelId>,
    duration_s: Option<u64>,
    /// A date, where YouTube gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<String>,
    captions: Vec<Captions>,
}

#[derive(Serialize, JsonSchema)]
struct Captions {
    #[schemars(transform = handle)]
    lang: String,
    automatic: bool,
}

impl Tool for GetVideoInfo {
    const NAME: &'static str = "get_video_info";
    const EFFECTS: &[Effect] = &[Effect::OutsideRead];
    type Host = Videos;
    type Output = Details;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Details>, Problem> {
        let Info { id, title, channel, channel_id, duration_s, published, tracks, .. } =
            videos.info(&self.video.parse::<VideoLink>()?.id, call)?;
        let captions =
            tracks.into_iter().map(|it| Captions { lang: it.lang, automatic: it.automatic });
        let captions = captions.collect();
        let card = VideoCard {
            id: id.to_string(),
            title: title.clone(),
            channel: channel.clone(),
            duration_s,
            ..VideoCard::default()
        };
        let details = Details { id, title, channel, channel_id, duration_s, published, captions };
        let part = Part::new(details.text(call.lang), View::Videos { videos: vec![card] });
        Ok(Done::new(details, [part]))
    }
}

impl Videos {
    pub(super) fn info(&self, id: &VideoId, call: &Call) -> Result<Info, Problem> {
        self.cache.get_or(&["info", &id.to_string()], INFO_LIFE, || self.youtube.info(id, call))
    }
}

impl Details {
    fn text(&self, lang: Lang) -> String {
        let name = |it: &Captions| match it.automatic {
            true => message!("captions_automatic", lang = it.lang).render(lang),
            false => it.lang.clone(),
        };
        let captions = match self.captions.iter().map(name).collect::<Vec<_>>().as_slice() {
            [] => message!("video_no_captions"),
            names => message!("captions_known", known = names.join(", ")),
        };
        let facts =
            [Some(self.title.clone()), self.channel.clone(), self.duration_s.map(clock::format)];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        format!("{}\n{}", facts.join(" · "), captions.render(lang))
    }
}
