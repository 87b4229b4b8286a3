//! A stand-in for YouTube on loopback, which refuses any request that its apps would not make.

use serde_json::{Value, json};

use crate::{Heard, ModelServer, Sandbox, Say};

pub const CHANNEL: &str = "UCsomechannel00000000000";

/// Id, title, length, views and age.
const VIDEOS: [[&str; 5]; 3] = [
    ["vidNewest01", "The newest upload", "4:00", "1,200 views", "1 hour ago"],
    ["vidPopular2", "The most viewed one", "15:00", "980,000 views", "3 days ago"],
    ["vidLongest3", "A long, full course", "3:00:00", "54,000 views", "3 months ago"],
];

pub struct YouTube(ModelServer);

impl YouTube {
    /// `respond` is given each request in the words of [`Self::asked`].
    pub fn start(
        user: &mut Sandbox,
        mut respond: impl FnMut(&str) -> Say + Send + 'static,
    ) -> Self {
        let server = ModelServer::start(move |request| match words(request) {
            Some(words) => respond(&words),
            None => Say::raw(400, "text/plain", "no app of YouTube's sends this"),
        });
        user.set("JIPSA_YOUTUBE_URL", server.origin());
        Self(server)
    }

    /// The requests so far: `search QUERY`, `channels NAME`, `resolve URL`, `browse ID`,
    /// `more TOKEN`, `player ID CLIENT` and `captions ID LANG`, with `a.` before an automatic one.
    pub fn asked(&self) -> Vec<String> {
        let words = |request| words(request).unwrap_or_else(|| panic!("malformed: {request:?}"));
        self.0.heard().iter().map(words).collect()
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.0.heard()
    }
}

/// One channel with three videos, of which the longest has no captions.
pub fn usual(request: &str) -> Say {
    match request.split(' ').collect::<Vec<_>>().as_slice() {
        ["search", ..] => results(VIDEOS.map(video).into()),
        ["channels", ..] => {
            let channel = json!({"channelId": CHANNEL, "title": {"simpleText": "Some Channel"}});
            results(json!([{"channelRenderer": channel}]))
        }
        ["resolve", _] => ok(json!({"endpoint": {"browseEndpoint": {"browseId": CHANNEL}}})),
        ["browse", _] => uploads(VIDEOS.map(video).into()),
        ["player", id @ "vidLongest3", _] => player(id, &[]),
        ["player", id, _] => player(id, &["en"]),
        ["captions", ..] => captions([
            (0, "Today we look at actors."),
            (95, "An actor protects its state from data races."),
        ]),
        _ => Say::raw(404, "text/plain", "not found"),
    }
}

pub fn ok(body: Value) -> Say {
    Say::raw(200, "application/json", body.to_string())
}

/// An item of a list, from its id, title, length, views and age.
pub fn video([id, title, length, views, age]: [&str; 5]) -> Value {
    let link = json!({"browseEndpoint": {"browseId": CHANNEL}});
    json!({"videoRenderer": {
        "videoId": id,
        "title": {"runs": [{"text": title}]},
        "ownerText": {"runs": [{"text": "Some Channel", "navigationEndpoint": link}]},
        "lengthText": {"simpleText": length},
        "viewCountText": {"simpleText": views},
        "publishedTimeText": {"simpleText": age},
    }})
}

pub fn results(items: Value) -> Say {
    let list = json!({"sectionListRenderer": {"contents": [{"itemSectionRenderer": {"contents": items}}]}});
    ok(json!({"contents": {"twoColumnSearchResultsRenderer": {"primaryContents": list}}}))
}

/// A channel's Videos tab.
pub fn uploads(items: Value) -> Say {
    let tab = json!({"tabRenderer": {"content": {"richGridRenderer": {"contents": items}}}});
    ok(json!({
        "metadata": {"channelMetadataRenderer": {"title": "Some Channel"}},
        "contents": {"twoColumnBrowseResultsRenderer": {"tabs": [tab]}},
    }))
}

/// A video with these tracks, such as `en` and `a.ko`.
pub fn player(id: &str, tracks: &[&str]) -> Say {
    let track = |name: &&str| {
        let (kind, lang) = name.strip_prefix("a.").map_or(("", *name), |lang| ("asr", lang));
        let url = format!(
            "https://www.youtube.com/api/timedtext?v={id}&fmt=srv3&kind={kind}&lang={lang}"
        );
        json!({"baseUrl": url, "languageCode": lang, "kind": kind})
    };
    let tracks: Vec<_> = tracks.iter().map(track).collect();
    ok(json!({
        "playabilityStatus": {"status": "OK"},
        "videoDetails": {"videoId": id, "title": "A video", "author": "Some Channel", "channelId": CHANNEL},
        "captions": {"playerCaptionsTracklistRenderer": {"captionTracks": tracks}},
    }))
}

/// Each cue is its second and its text, and lasts four seconds.
pub fn captions<T: AsRef<str>>(cues: impl IntoIterator<Item = (u32, T)>) -> Say {
    let event = |(second, text): (u32, T)| json!({"tStartMs": second * 1000, "dDurationMs": 4000, "segs": [{"utf8": text.as_ref()}]});
    ok(json!({"events": cues.into_iter().map(event).collect::<Vec<_>>()}))
}

/// `None` if the request is not well formed.
fn words(request: &Heard) -> Option<String> {
    let header = |name: &str| request.headers.get(name).map(String::as_str);
    let (path, query) = request.path.split_once('?')?;
    if (request.method.as_str(), path) == ("GET", "/api/timedtext") {
        let values = |name| query.split('&').filter_map(move |pair| pair.strip_prefix(name));
        let kind = if values("kind=").any(|kind| kind == "asr") { "a." } else { "" };
        let (id, lang) = (values("v=").next()?, values("lang=").next().unwrap_or_default());
        let is_plain = values("fmt=").eq(["json3"]) && values("tlang=").count() == 0;
        return is_plain.then(|| format!("captions {id} {kind}{lang}"));
    }

    let client = &request.body["context"]["client"];
    let (name, number) = [("WEB", "1"), ("ANDROID", "3"), ("IOS", "5"), ("VISIONOS", "101")]
        .into_iter()
        .find(|(name, _)| client["clientName"] == *name)?;
    let is_an_apps = request.method == "POST"
        && query == "prettyPrint=false"
        && client["hl"] == "en"
        && client["clientVersion"] == header("x-youtube-client-version")?
        && client["userAgent"] == header("user-agent")?
        && header("x-youtube-client-name")? == number
        && header("origin")? == "https://www.youtube.com";
    let endpoint = path.strip_prefix("/youtubei/v1/").filter(|_| is_an_apps)?;
    let field = |name: &str| request.body[name].as_str();
    let (kind, subject) = match (endpoint, field("params")) {
        ("player", None) if request.body["contentCheckOk"] == true => {
            return Some(format!("player {} {name}", field("videoId")?));
        }
        _ if name != "WEB" => return None,
        ("search", Some("EgIQAfABAQ==")) => ("search", field("query")?),
        ("search", Some("EgIQAg==")) => ("channels", field("query")?),
        ("navigation/resolve_url", None) => ("resolve", field("url")?),
        ("browse", Some("EgZ2aWRlb3PyBgQKAjoA")) => ("browse", field("browseId")?),
        ("search" | "browse", None) => match field("continuation") {
            Some(token) => ("more", token),
            None => ("browse", field("browseId").filter(|id| id.starts_with("VLUU"))?),
        },
        _ => return None,
    };
    Some(format!("{kind} {subject}"))
}
