//! The ways in which people name a video or a channel.

use std::fmt;
use std::str::FromStr;

use jipsa_messages::{Problem, problem};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::clock;

pub(crate) const YOUTUBE: &str = "https://www.youtube.com";

/// Eleven letters that are safe in a URL, and say nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct VideoId(String);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ChannelId(String);

/// A video, and the second at which its link starts.
#[derive(Debug, PartialEq)]
pub(crate) struct VideoLink {
    pub(crate) id: VideoId,
    pub(crate) start: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) enum ChannelLink {
    Id(ChannelId),
    /// The address of a handle or a custom name, which only YouTube can resolve.
    Page(String),
    /// Whoever uploaded this.
    Uploader(VideoId),
    Name(String),
}

impl VideoId {
    pub(crate) fn new(text: &str) -> Option<Self> {
        is_id(text, 11).then(|| Self(text.to_owned()))
    }

    pub(crate) fn url(&self, start: u64) -> String {
        match start {
            0 => format!("{YOUTUBE}/watch?v={self}"),
            _ => format!("{YOUTUBE}/watch?v={self}&t={start}s"),
        }
    }
}

impl ChannelId {
    pub(crate) fn new(text: &str) -> Option<Self> {
        (is_id(text, 24) && text.starts_with("UC")).then(|| Self(text.to_owned()))
    }

    /// What to browse for the playlist of everything that it uploaded.
    pub(crate) fn uploads(&self) -> String {
        self.0.replacen("UC", "VLUU", 1)
    }
}

impl fmt::Display for VideoId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for ChannelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for VideoLink {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let bare = VideoId::new(text.trim()).map(|id| Self { id, start: 0 });
        let link = bare.or_else(|| Self::of_url(&youtube_url(text.trim())?));
        link.ok_or_else(|| problem!(Invalid: "video_invalid", value = text))
    }
}

impl VideoLink {
    fn of_url(url: &Url) -> Option<Self> {
        let fragment = url::form_urlencoded::parse(url.fragment().unwrap_or_default().as_bytes());
        let pairs: Vec<_> = url.query_pairs().chain(fragment).collect();
        let value = |name| pairs.iter().find(|(own, _)| own == name).map(|(_, value)| &**value);
        let id = match segments(url).as_slice() {
            [id] if url.host_str()?.ends_with("youtu.be") => id,
            ["watch"] => value("v")?,
            // As long as an id, but an embedded playlist or channel.
            ["embed", "videoseries" | "live_stream"] => return None,
            ["shorts" | "live" | "embed" | "v" | "watch", id] => id,
            _ => return None,
        };
        let start = value("t").or(value("start")).and_then(clock::parse_units);
        Some(Self { id: VideoId::new(id)?, start: start.unwrap_or_default() })
    }
}

impl FromStr for ChannelLink {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let text = text.trim();
        let link = if let Some(id) = ChannelId::new(text) {
            Some(Self::Id(id))
        } else if let Some(url) = youtube_url(text) {
            Self::of_url(&url)
        } else if text.starts_with('@') && !text.contains(char::is_whitespace) {
            youtube_url(&format!("{YOUTUBE}/{text}")).and_then(|url| Self::of_url(&url))
        } else {
            let name = text.trim_start_matches('@');
            (!name.is_empty() && !name.contains("://")).then(|| Self::Name(name.to_owned()))
        };
        link.ok_or_else(|| problem!(Invalid: "channel_invalid", value = text))
    }
}

impl ChannelLink {
    fn of_url(url: &Url) -> Option<Self> {
        if let Some(video) = VideoLink::of_url(url) {
            return Some(Self::Uploader(video.id));
        }
        match segments(url).as_slice() {
            ["channel", id, ..] => ChannelId::new(id).map(Self::Id),
            [kind @ ("c" | "user"), name, ..] => {
                Some(Self::Page(format!("{YOUTUBE}/{kind}/{name}")))
            }
            [] | ["@" | "watch" | "playlist" | "results" | "feed", ..] => None,
            [name, ..] => Some(Self::Page(format!("{YOUTUBE}/{name}"))),
        }
    }
}

fn is_id(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b))
}

fn youtube_url(text: &str) -> Option<Url> {
    let url = Url::parse(text).or_else(|_| Url::parse(&format!("https://{text}"))).ok()?;
    let host = format!(".{}", url.host_str()?);
    let domains = [".youtube.com", ".youtu.be", ".youtube-nocookie.com"];
    domains.iter().any(|domain| host.ends_with(domain)).then_some(url)
}

fn segments(url: &Url) -> Vec<&str> {
    url.path().split('/').filter(|segment| !segment.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_link_gives_its_video_and_time() {
        for (text, start) in [
            (" -2BFZsiVejU ", 0),
            ("https://www.youtube.com/watch?list=PL1&v=-2BFZsiVejU&t=95", 95),
            ("m.youtube.com/watch?v=-2BFZsiVejU#t=1m35s", 95),
            ("https://music.youtube.com/watch?v=-2BFZsiVejU&t=soon", 0),
            ("youtu.be/-2BFZsiVejU?si=x&t=1h1m35s", 3695),
            ("https://youtube.com/shorts/-2BFZsiVejU/", 0),
            ("HTTP://WWW.YOUTUBE.COM/live/-2BFZsiVejU?t=95s", 95),
            ("https://www.youtube-nocookie.com/embed/-2BFZsiVejU?start=95", 95),
        ] {
            assert_eq!(text.parse(), Ok(VideoLink { id: VideoId("-2BFZsiVejU".into()), start }));
        }
        for text in [
            "",
            "lofi beats",
            "https://notyoutube.com/watch?v=-2BFZsiVejU",
            "https://youtube.com@a.example/watch?v=-2BFZsiVejU",
            "youtube.com/watch?v=short",
            "youtube.com/embed/videoseries?list=PL1",
        ] {
            assert!(text.parse::<VideoLink>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_channel_goes_by_id_address_handle_or_name() {
        let id = "UCuAXFkgsw1L7xaCfnd5JJOw";
        let page = |path| ChannelLink::Page(format!("{YOUTUBE}/{path}"));
        for (text, link) in [
            (id, ChannelLink::Id(ChannelId(id.into()))),
            (&format!("youtube.com/channel/{id}/videos"), ChannelLink::Id(ChannelId(id.into()))),
            ("@BIGBANG", page("@BIGBANG")),
            ("@침", page("@%EC%B9%A8")),
            ("https://www.youtube.com/@BIGBANG/videos?view=0", page("@BIGBANG")),
            ("youtube.com/user/old/featured", page("user/old")),
            ("youtu.be/-2BFZsiVejU", ChannelLink::Uploader(VideoId("-2BFZsiVejU".into()))),
            ("@Rick Astley", ChannelLink::Name("Rick Astley".into())),
            ("Re: Zero", ChannelLink::Name("Re: Zero".into())),
        ] {
            assert_eq!(text.parse(), Ok(link));
        }
        for text in [" ", "@", "https://a.example/@BIGBANG", "youtube.com/playlist?list=PL1"] {
            assert!(text.parse::<ChannelLink>().is_err(), "{text}");
        }
    }
}
