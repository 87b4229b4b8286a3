use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::search_videos::{Found, MOST_VIDEOS};
use crate::Videos;
use crate::youtube::Channel;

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
pub(crate) struct Uploads {
    channel: Channel,
    #[serde(flatten)]
    found: Found,
}

impl Tool for ListChannelVideos {
    const NAME: &'static str = "list_channel_videos";
    const EFFECTS: &[Effect] = &[Effect::OutsideRead];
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
        let parts = [heading.render(call.lang).into()].into_iter().chain(found.parts(call.lang));
        Ok(Done::new(Uploads { channel, found }, parts))
    }
}
