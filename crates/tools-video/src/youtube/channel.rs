//! Finding a channel, and its uploads.

use jipsa_messages::{Kind, Problem, problem};
use jipsa_toolbox::{Call, handle};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::video::linked_channel;
use super::{Listing, Page, WEB, YouTube, find, refusal, text};
use crate::address::{ChannelId, ChannelLink, YOUTUBE};

const CHANNELS_ONLY: &str = "EgIQAg==";
const VIDEOS_TAB: &str = "EgZ2aWRlb3PyBgQKAjoA";

#[derive(Serialize, JsonSchema)]
pub(crate) struct Channel {
    #[schemars(with = "String", transform = handle)]
    pub(crate) id: ChannelId,
    pub(crate) title: String,
}

impl YouTube {
    /// A channel's videos, newest first.
    pub(crate) fn uploads(
        &self,
        typed: &str,
        limit: usize,
        call: &Call,
    ) -> Result<(Channel, Listing), Problem> {
        let link = typed.parse()?;
        let id = self.resolve(&link, call);
        let page = match (&id, &link) {
            (Ok(Some(id)), _) => Some(format!("{YOUTUBE}/channel/{id}")),
            (_, ChannelLink::Page(page)) => Some(page.clone()),
            _ => None,
        };
        let found = id.and_then(|id| id.map_or(Ok(None), |id| self.browse(id, limit, call)));
        let found = match (found, page) {
            (Err(problem), _) if problem.kind() == Kind::NotFound => None,
            (Err(problem), Some(page)) => {
                Some(self.fall_back(problem, |it| it.uploads(&page, limit, call))?)
            }
            (found, _) => found?,
        };
        let (channel, mut listing) =
            found.ok_or_else(|| problem!(NotFound: "channel_not_found", name = typed.trim()))?;
        // A channel's own list doesn't repeat whose it is.
        for video in &mut listing.videos {
            video.channel.get_or_insert_with(|| channel.title.clone());
            video.channel_id.get_or_insert_with(|| channel.id.clone());
        }
        Ok((channel, listing))
    }

    pub(super) fn resolve(
        &self,
        link: &ChannelLink,
        call: &Call,
    ) -> Result<Option<ChannelId>, Problem> {
        match link {
            ChannelLink::Id(id) => Ok(Some(id.clone())),
            ChannelLink::Uploader(video) => Ok(self.info(video, call)?.channel_id),
            ChannelLink::Page(url) => {
                const ENDPOINT: &str = "navigation/resolve_url";
                let reply = self.client.post(ENDPOINT, WEB, json!({"url": url}), call)?;
                reply
                    .get("endpoint")
                    .map(linked_channel)
                    .ok_or_else(|| refusal::unknown_layout(ENDPOINT))
            }
            ChannelLink::Name(name) => {
                let request = json!({"query": name, "params": CHANNELS_ONLY});
                let found = Page::read(&self.client.post("search", WEB, request, call)?, "search")?;
                let is_other = |it: &Channel| it.title.to_lowercase() != name.to_lowercase();
                Ok(found.channels.into_iter().min_by_key(is_other).map(|channel| channel.id))
            }
        }
    }

    pub(super) fn browse(
        &self,
        id: ChannelId,
        limit: usize,
        call: &Call,
    ) -> Result<Option<(Channel, Listing)>, Problem> {
        let browse = |request| self.client.post("browse", WEB, request, call);
        let tab = browse(json!({"browseId": id, "params": VIDEOS_TAB}))?;
        let Some(title) = text(&tab["metadata"]["channelMetadataRenderer"]["title"]) else {
            // "This channel does not exist."
            return tab
                .get("alerts")
                .map(|_| None)
                .ok_or_else(|| refusal::unknown_layout("browse"));
        };
        // A channel with no Videos tab shows its home page, which is in no order.
        if find(&tab["contents"], "richGridRenderer").is_none() {
            let playlist = browse(json!({"browseId": id.uploads()}));
            match playlist.and_then(|playlist| self.pages("browse", &playlist, limit, call)) {
                Ok(listing) => return Ok(Some((Channel { id, title }, listing))),
                Err(problem) if refusal::may_spare_others(&problem) => {}
                Err(problem) => return Err(problem),
            }
        }
        Ok(Some((Channel { id, title }, self.pages("browse", &tab, limit, call)?)))
    }
}
