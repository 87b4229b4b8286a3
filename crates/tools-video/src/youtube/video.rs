//! A video in a list, in the two shapes that lists use.

use jipsa_toolbox::handle;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{find, items, text};
use crate::address::{ChannelId, VideoId};
use crate::clock;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Video {
    #[schemars(with = "String", transform = handle)]
    pub(crate) id: VideoId,
    pub(crate) title: String,
    pub(crate) channel: Option<String>,
    #[schemars(with = "Option<String>", transform = handle)]
    pub(crate) channel_id: Option<ChannelId>,
    /// Null for a live stream.
    pub(crate) duration_s: Option<u64>,
    pub(crate) views: Option<u64>,
    /// Seconds since it was published, as roughly as YouTube says it: "3 weeks ago".
    pub(crate) age_s: Option<u64>,
}

impl Video {
    pub(super) fn of_renderer(item: &Value) -> Option<Self> {
        let bylines = ["ownerText", "longBylineText", "shortBylineText"];
        let byline = bylines.into_iter().find_map(|name| item.get(name));
        Some(Self {
            id: VideoId::new(item["videoId"].as_str()?)?,
            title: text(&item["title"])?,
            channel: byline.and_then(text),
            channel_id: byline.and_then(linked_channel),
            duration_s: text(&item["lengthText"]).as_deref().and_then(clock::parse),
            views: text(&item["viewCountText"]).as_deref().and_then(views),
            age_s: text(&item["publishedTimeText"]).as_deref().and_then(age),
        })
    }

    pub(super) fn of_lockup(item: &Value) -> Option<Self> {
        let metadata = &item["metadata"]["lockupMetadataViewModel"];
        let rows = find(metadata, "metadataRows").into_iter().flat_map(items);
        // The parts have no names. The one that is a link is the channel, and the rest is prose.
        let parts = rows.flat_map(|row| items(&row["metadataParts"])).map(|part| &part["text"]);
        let (links, prose): (Vec<_>, Vec<_>) = parts.partition(|it| linked_channel(it).is_some());
        let prose: Vec<String> = prose.into_iter().filter_map(text).collect();
        let badges = items(&item["contentImage"]["thumbnailViewModel"]["overlays"]);
        let mut badges =
            badges.filter_map(|it| find(it, "thumbnailBadgeViewModel")?["text"].as_str());
        Some(Self {
            id: VideoId::new(item["contentId"].as_str()?)?,
            title: text(&metadata["title"])?,
            channel: links.first().and_then(|link| text(link)),
            channel_id: linked_channel(metadata),
            duration_s: badges.find_map(clock::parse),
            views: prose.iter().find_map(|part| views(part)),
            age_s: prose.iter().find_map(|part| age(part)),
        })
    }
}

pub(super) fn linked_channel(value: &Value) -> Option<ChannelId> {
    ChannelId::new(find(value, "browseId")?.as_str()?)
}

/// `29,754 views`, `9.4M views`, `No views`.
fn views(prose: &str) -> Option<u64> {
    let count = prose.trim_end_matches('s').strip_suffix(" view")?.replace(',', "");
    let (number, scale) = [('K', 1e3), ('M', 1e6), ('B', 1e9)]
        .into_iter()
        .find_map(|(letter, scale)| Some((count.strip_suffix(letter)?, scale)))
        .unwrap_or((&count, 1.0));
    let number: f64 = if number == "No" { 0.0 } else { number.parse().ok()? };
    Some((number * scale).round() as u64)
}

/// `3 weeks ago`, `Streamed 1 hour ago`, `4mo ago`.
fn age(prose: &str) -> Option<u64> {
    const DAY: u64 = 86_400;
    let (_, [count, unit]) = crate::pattern!(r"([0-9]+) ?([a-z]+) ago").captures(prose)?.extract();
    let units = [
        ("s", 1),
        ("mo", 30 * DAY),
        ("m", 60),
        ("h", 3600),
        ("d", DAY),
        ("w", 7 * DAY),
        ("y", 365 * DAY),
    ];
    let (_, seconds) = units.into_iter().find(|(start, _)| unit.starts_with(start))?;
    count.parse::<u64>().ok()?.checked_mul(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_ages_are_read_from_prose() {
        let counts = ["29,754 views", "9.4M views", "1 view", "No views", "12 watching"];
        assert_eq!(counts.map(views), [Some(29_754), Some(9_400_000), Some(1), Some(0), None]);
        let ages = ["5 minutes ago", "Streamed 1 hour ago", "1mo ago", "Premieres soon"];
        assert_eq!(ages.map(age), [Some(300), Some(3600), Some(2_592_000), None]);
    }
}
