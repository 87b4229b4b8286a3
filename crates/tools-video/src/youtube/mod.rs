//! YouTube, through the API of its own apps (InnerTube), with the user's `yt-dlp` behind it.

mod channel;
mod check;
mod client;
mod info;
mod listing;
mod refusal;
mod video;
mod ytdlp;

use std::iter;

use jipsa_messages::{Kind, Problem, problem};
use jipsa_toolbox::Call;
use serde_json::{Value, json};

pub(crate) use self::channel::Channel;
use self::client::{Client, WEB};
pub(crate) use self::info::Info;
use self::listing::Page;
pub(crate) use self::video::Video;
pub use self::ytdlp::YtDlp;
use crate::Settings;
use crate::address::VideoId;
use crate::captions::{self, Transcript};

const VIDEOS_ONLY: &str = "EgIQAfABAQ==";
const USUAL_PLAYERS: [&str; 2] = ["ANDROID", "VISIONOS"];
const MOST_PAGES: usize = 8;

pub(crate) struct YouTube {
    client: Client,
    players: Vec<String>,
    fallback: Option<YtDlp>,
}

/// Videos, in YouTube's order.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) videos: Vec<Video>,
    /// Why a later page is missing.
    pub(crate) cut_short: Option<Problem>,
}

impl YouTube {
    pub(crate) fn new(Settings { origin, clients, players, fallback, .. }: Settings) -> Self {
        let players = players.unwrap_or_else(|| USUAL_PLAYERS.map(String::from).into());
        Self { client: Client::new(origin.as_deref(), clients), players, fallback }
    }

    pub(crate) fn search(
        &self,
        query: &str,
        limit: usize,
        call: &Call,
    ) -> Result<Listing, Problem> {
        let query = query.trim();
        if query.is_empty() {
            return Err(problem!(Invalid: "video_query_empty"));
        }
        self.search_directly(query, limit, call)
            .or_else(|problem| self.fall_back(problem, |it| it.search(query, limit, call)))
    }

    pub(crate) fn info(&self, id: &VideoId, call: &Call) -> Result<Info, Problem> {
        first_success(self.sources().map(|source| self.info_from(source, id, call)))
    }

    /// Captions that one source's link won't give, another's may.
    pub(crate) fn transcript(
        &self,
        info: &Info,
        lang: Option<&str>,
        call: &Call,
    ) -> Result<Transcript, Problem> {
        let others = self.sources().filter(|source| *source != info.source);
        let again = |source| self.download(&self.info_from(source, &info.id, call)?, lang, call);
        first_success(iter::once(self.download(info, lang, call)).chain(others.map(again)))
    }

    fn search_directly(&self, query: &str, limit: usize, call: &Call) -> Result<Listing, Problem> {
        let request = json!({"query": query, "params": VIDEOS_ONLY});
        self.pages("search", &self.client.post("search", WEB, request, call)?, limit, call)
    }

    /// Reads on from a first reply until there are `limit` videos.
    fn pages(
        &self,
        endpoint: &str,
        first: &Value,
        limit: usize,
        call: &Call,
    ) -> Result<Listing, Problem> {
        let mut page = Page::read(first, endpoint)?;
        let (mut listing, mut followed) = (Listing::default(), Vec::new());
        loop {
            for video in page.videos {
                let is_new = listing.videos.iter().all(|known| known.id != video.id);
                listing.videos.extend((is_new && listing.videos.len() < limit).then_some(video));
            }
            let wants_more = listing.videos.len() < limit && followed.len() < MOST_PAGES;
            let Some(token) = page.next.filter(|it| wants_more && !followed.contains(it)) else {
                return Ok(listing);
            };
            let reply = self.client.post(endpoint, WEB, json!({"continuation": token}), call);
            followed.push(token);
            page = match reply.and_then(|reply| Page::read(&reply, endpoint)) {
                Ok(page) => page,
                Err(problem) if listing.videos.is_empty() => return Err(problem),
                Err(problem) => return Ok(Listing { cut_short: Some(problem), ..listing }),
            };
        }
    }

    /// The names of all who can tell about a video.
    fn sources(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(String::as_str).chain(self.fallback.as_ref().map(|_| YtDlp::NAME))
    }

    fn info_from(&self, source: &str, id: &VideoId, call: &Call) -> Result<Info, Problem> {
        if let Some(fallback) = self.fallback.as_ref().filter(|_| source == YtDlp::NAME) {
            return fallback.info(id, call);
        }
        let request = json!({"videoId": id, "contentCheckOk": true, "racyCheckOk": true});
        Info::read(&self.client.post("player", source, request, call)?, id, source)
    }

    fn download(
        &self,
        info: &Info,
        lang: Option<&str>,
        call: &Call,
    ) -> Result<Transcript, Problem> {
        let track = info.track(lang)?;
        let identity = if info.source == YtDlp::NAME { WEB } else { &info.source };
        let file = self.client.captions(&track.url, identity, call)?;
        let cues = captions::parse(&file).ok_or_else(|| refusal::unknown_layout("captions"))?;
        if cues.is_empty() {
            return Err(problem!("video_no_captions"));
        }
        let blocks = captions::merge(&cues);
        Ok(Transcript { lang: track.lang.clone(), automatic: track.automatic, blocks })
    }

    /// If `yt-dlp` fails too, the first problem is the one that says what YouTube did.
    fn fall_back<T>(
        &self,
        problem: Problem,
        attempt: impl FnOnce(&YtDlp) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        match &self.fallback {
            Some(fallback) if refusal::may_spare_others(&problem) => {
                attempt(fallback).map_err(|_| problem)
            }
            _ => Err(problem),
        }
    }
}

/// Makes attempts for as long as another could fare better. A failure is that of the first,
/// unless a later one says to wait.
fn first_success<T>(attempts: impl Iterator<Item = Result<T, Problem>>) -> Result<T, Problem> {
    let mut first = None;
    for attempt in attempts {
        let Err(problem) = attempt else { return attempt };
        if problem.kind() == Kind::Busy {
            return Err(problem);
        }
        let is_hopeless = !refusal::may_spare_others(&problem);
        first.get_or_insert(problem);
        if is_hopeless {
            break;
        }
    }
    Err(first
        .unwrap_or_else(|| problem!(Invalid: "youtube_client_invalid", name = "youtube_players")))
}

/// A text in any of the three shapes that replies give one.
fn text(value: &Value) -> Option<String> {
    let plain =
        [value, &value["simpleText"], &value["content"]].into_iter().find_map(Value::as_str);
    let runs =
        || Some(value["runs"].as_array()?.iter().filter_map(|it| it["text"].as_str()).collect());
    plain.map(String::from).or_else(runs)
}

/// The first value under `key`, at any depth. What wraps a field changes more often than its name.
fn find<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    match value {
        Value::Object(fields) => {
            fields.get(key).or_else(|| fields.values().find_map(|it| find(it, key)))
        }
        Value::Array(items) => items.iter().find_map(|item| find(item, key)),
        _ => None,
    }
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
