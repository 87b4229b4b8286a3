//! One page of search results, of a channel's tab or of a playlist.

use jipsa_messages::Problem;
use serde_json::Value;

use super::{Channel, Video, find, items, refusal, text};
use crate::address::ChannelId;

/// What leads to the list's items. Headers and panels don't, and their tokens are not the list's.
const WRAPPERS: &str = "\
    contents content items primaryContents continuationItems onResponseReceivedActions \
    onResponseReceivedCommands appendContinuationItemsAction reloadContinuationItemsCommand \
    twoColumnSearchResultsRenderer twoColumnBrowseResultsRenderer sectionListRenderer \
    itemSectionRenderer richGridRenderer richItemRenderer richSectionRenderer richShelfRenderer \
    shelfRenderer horizontalListRenderer verticalListRenderer gridRenderer \
    expandedShelfContentsRenderer playlistVideoListRenderer";

/// Items that are known to be no videos.
const OTHERS: &str = "\
    messageRenderer backgroundPromoRenderer channelOwnerEmptyStateRenderer didYouMeanRenderer \
    showingResultsForRenderer adSlotRenderer searchPyvRenderer playlistRenderer radioRenderer \
    reelShelfRenderer gridShelfViewModel shortsLockupViewModel horizontalCardListRenderer";

#[derive(Default)]
pub(super) struct Page {
    pub(super) videos: Vec<Video>,
    pub(super) channels: Vec<Channel>,
    /// The token for the page after it.
    pub(super) next: Option<String>,
}

impl Page {
    /// A page is only empty if all of it was understood. Otherwise YouTube has changed its layout.
    pub(super) fn read(reply: &Value, endpoint: &str) -> Result<Self, Problem> {
        let mut page = Self::default();
        let is_understood = page.visit(reply);
        if is_understood || !page.videos.is_empty() || !page.channels.is_empty() {
            Ok(page)
        } else {
            Err(refusal::unknown_layout(endpoint))
        }
    }

    /// Takes in what is there, and says whether that was all of it.
    fn visit(&mut self, node: &Value) -> bool {
        let verdicts: Vec<bool> = match node {
            Value::Array(nodes) if nodes.is_empty() => return true,
            Value::Array(nodes) => nodes.iter().map(|node| self.visit(node)).collect(),
            Value::Object(fields) => {
                fields.iter().filter_map(|(kind, it)| self.take(kind, it)).collect()
            }
            _ => Vec::new(),
        };
        !verdicts.is_empty() && !verdicts.contains(&false)
    }

    /// `None` for a field of no known kind.
    fn take(&mut self, kind: &str, body: &Value) -> Option<bool> {
        let is_among = |kinds: &str| kinds.split(' ').any(|own| own == kind);
        Some(match kind {
            "videoRenderer" | "gridVideoRenderer" | "playlistVideoRenderer" => {
                keep(&mut self.videos, Video::of_renderer(body))
            }
            "lockupViewModel" => {
                match body["contentType"]
                    .as_str()
                    .and_then(|it| it.strip_prefix("LOCKUP_CONTENT_TYPE_"))
                {
                    Some("VIDEO") => keep(&mut self.videos, Video::of_lockup(body)),
                    other => matches!(other, Some("PLAYLIST" | "ALBUM" | "PODCAST" | "CHANNEL")),
                }
            }
            "channelRenderer" => {
                let id = body["channelId"].as_str().and_then(ChannelId::new);
                let channel = id.zip(text(&body["title"])).map(|(id, title)| Channel { id, title });
                keep(&mut self.channels, channel)
            }
            "continuationItemRenderer" | "continuationItemViewModel" => {
                self.next = find(body, "token").and_then(text);
                true
            }
            // Only the open tab has content.
            "tabs" => items(body)
                .find_map(|tab| tab["tabRenderer"].get("content"))
                .is_some_and(|it| self.visit(it)),
            _ if is_among(WRAPPERS) => self.visit(body),
            _ if is_among(OTHERS) => true,
            _ => return None,
        })
    }
}

fn keep<T>(list: &mut Vec<T>, item: Option<T>) -> bool {
    item.map(|item| list.push(item)).is_some()
}
