//! One video, and its caption tracks.

use jipsa_messages::{Problem, problem};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{items, refusal, text};
use crate::address::{ChannelId, VideoId};
use crate::clock;

#[derive(Serialize, Deserialize)]
pub(crate) struct Info {
    pub(crate) id: VideoId,
    pub(crate) title: String,
    pub(crate) channel: Option<String>,
    pub(crate) channel_id: Option<ChannelId>,
    pub(crate) duration_s: Option<u64>,
    /// Only some sources tell.
    pub(crate) published: Option<String>,
    pub(crate) tracks: Vec<Track>,
    /// The language that is spoken.
    pub(super) original: Option<String>,
    /// Who told this. Its caption links work for that identity.
    pub(super) source: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Track {
    pub(crate) lang: String,
    pub(crate) automatic: bool,
    pub(super) url: String,
}

impl Info {
    /// Reads a `player` reply.
    pub(super) fn read(reply: &Value, id: &VideoId, source: &str) -> Result<Self, Problem> {
        refusal::playable(reply, id)?;
        let details = &reply["videoDetails"];
        let list = &reply["captions"]["playerCaptionsTracklistRenderer"];
        let track = |track: &Value| {
            Track::new(track["languageCode"].as_str()?, track["kind"] == "asr", &track["baseUrl"])
        };
        let tracks: Vec<_> = items(&list["captionTracks"]).filter_map(track).collect();
        let has_lost_tracks = tracks.is_empty()
            && (items(&list["captionTracks"]).count() > 0
                || (reply["captions"].is_object() && list.is_null()));
        let title = text(&details["title"]).filter(|_| !has_lost_tracks);
        let published = reply["microformat"]["playerMicroformatRenderer"]["publishDate"].as_str();
        Ok(Self {
            id: id.clone(),
            title: title.ok_or_else(|| refusal::unknown_layout("player"))?,
            channel: text(&details["author"]),
            channel_id: details["channelId"].as_str().and_then(ChannelId::new),
            duration_s: details["lengthSeconds"].as_str().and_then(clock::parse),
            published: published.and_then(|time| time.get(..10)).map(String::from),
            original: original(list, &tracks),
            tracks,
            source: source.to_owned(),
        })
    }

    /// The track in `lang`, or else in the original language. A written one goes first.
    pub(super) fn track(&self, lang: Option<&str>) -> Result<&Track, Problem> {
        let best = |lang: &str| {
            let fitting = self.tracks.iter().filter(|it| is_same_language(&it.lang, lang));
            fitting.min_by_key(|it| (it.automatic, !it.lang.eq_ignore_ascii_case(lang)))
        };
        let any = self.tracks.iter().min_by_key(|track| track.automatic);
        let any = any.ok_or(problem!("video_no_captions"))?;
        let Some(lang) = lang else {
            return Ok(self.original.as_deref().and_then(best).unwrap_or(any));
        };
        best(lang).ok_or_else(|| {
            let mut known: Vec<_> = self.tracks.iter().map(|track| track.lang.as_str()).collect();
            known.dedup();
            problem!("video_no_such_captions", lang = lang, known = known.join(", "))
        })
    }
}

impl Track {
    /// `None` unless `lang` is a language tag, which may then pass for a handle.
    pub(super) fn new(lang: &str, automatic: bool, url: &Value) -> Option<Self> {
        let url = url.as_str().filter(|_| Self::is_lang(lang))?.to_owned();
        Some(Self { lang: lang.to_owned(), automatic, url })
    }

    fn is_lang(text: &str) -> bool {
        (2..=24).contains(&text.len())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    }
}

/// A dubbed video names the language of its default audio. Any other has one automatic track, in
/// the language that was heard. Failing both, there is the uploader's default.
fn original(list: &Value, tracks: &[Track]) -> Option<String> {
    let index = |value: &Value| value.as_u64().and_then(|index| usize::try_from(index).ok());
    let audio = &list["audioTracks"][index(&list["defaultAudioTrackIndex"]).unwrap_or_default()];
    let dubbed = audio["audioTrackId"].as_str().and_then(|id| id.split('.').next());
    let mut automatic = tracks.iter().filter(|track| track.automatic);
    let heard = automatic.next().filter(|_| automatic.next().is_none()).map(|it| it.lang.as_str());
    let default = index(&audio["defaultCaptionTrackIndex"])
        .and_then(|index| list["captionTracks"][index]["languageCode"].as_str());
    let has_track = |lang: &&str| tracks.iter().any(|track| is_same_language(&track.lang, lang));
    [dubbed, heard, default].into_iter().flatten().find(has_track).map(String::from)
}

/// `en` and `en-US` are.
fn is_same_language(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|tag| tag.split(['-', '_']).next().unwrap_or(tag));
    a.eq_ignore_ascii_case(b)
}
