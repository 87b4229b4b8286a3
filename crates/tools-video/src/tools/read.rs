use std::time::Duration;

use jipsa_messages::{Lang, Problem, message, problem};
use jipsa_toolbox::{Call, Done, Effect, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::address::{ChannelId, VideoId, VideoLink};
use crate::captions::{self, Block, Transcript};
use crate::summary::{Mode, Summarizer};
use crate::youtube::Info;
use crate::{Videos, clock};

/// Its caption links expire after a few hours.
const INFO_LIFE: Duration = Duration::from_hours(1);
const TRANSCRIPT_LIFE: Duration = Duration::from_hours(7 * 24);
/// In bytes. With its text, a result stays well under the 25,000 tokens at which clients cut one.
const PAGE: usize = 16_000;

/// `video` is an id or URL.
///
/// A YouTube video's title, channel and caption languages. Free, and downloads no captions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetVideoInfo {
    #[schemars(length(max = 2000))]
    video: String,
}

/// Free.
///
/// A YouTube video's captions as sentences, with their times. To read on, call it again with
/// `next_cursor`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetTranscript {
    /// An id or URL.
    #[schemars(length(max = 2000))]
    video: String,
    /// One of its caption languages, such as `ko`. If left out, the one that is spoken.
    #[schemars(length(max = 24))]
    lang: Option<String>,
    /// An earlier `next_cursor`.
    #[schemars(length(max = 40))]
    cursor: Option<String>,
}

/// Spends credits.
///
/// Has the user's model summarize a YouTube video from its captions. The other video tools are
/// free, so narrow the choice with them first. A repeat costs nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SummarizeVideo {
    /// An id or URL.
    #[schemars(length(max = 2000))]
    video: String,
    /// The language to write in, such as `ko`, whatever the video's. If left out, the user's.
    #[schemars(length(max = 24))]
    lang: Option<String>,
    /// Prose if left out. Each bullet starts with its time.
    mode: Option<Mode>,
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

#[derive(Serialize, JsonSchema)]
pub(crate) struct TranscriptPage {
    #[schemars(transform = handle)]
    lang: String,
    automatic: bool,
    blocks: Vec<Block>,
    /// Null at the end.
    #[schemars(transform = handle)]
    next_cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    summary: String,
    /// What it cost: none if it came from the cache.
    model_calls: u32,
    /// The model stopped before the summary's end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

impl Tool for GetVideoInfo {
    const NAME: &'static str = "get_video_info";
    const EFFECT: Effect = Effect::OutsideRead;
    type Host = Videos;
    type Output = Details;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Details>, Problem> {
        let Info { id, title, channel, channel_id, duration_s, published, tracks, .. } =
            videos.info(&self.video.parse::<VideoLink>()?.id, call)?;
        let captions =
            tracks.into_iter().map(|it| Captions { lang: it.lang, automatic: it.automatic });
        let captions = captions.collect();
        let details = Details { id, title, channel, channel_id, duration_s, published, captions };
        Ok(Done { text: details.text(call.lang), data: details })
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

impl Tool for GetTranscript {
    const NAME: &'static str = "get_transcript";
    const EFFECT: Effect = Effect::OutsideRead;
    type Host = Videos;
    type Output = TranscriptPage;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<TranscriptPage>, Problem> {
        let id = self.video.parse::<VideoLink>()?.id;
        let cursor = given(&self.cursor);
        let invalid = || problem!("transcript_cursor_invalid", value = cursor.unwrap_or_default());
        // A cursor names its language, since a block's number means nothing in another.
        let (lang, first) = match cursor.map(|cursor| cursor.split_once(':').ok_or_else(invalid)) {
            Some(parts) => {
                parts.and_then(|(lang, at)| Ok((Some(lang), at.parse().map_err(|_| invalid())?)))?
            }
            None => (given(&self.lang), 0),
        };
        let Transcript { lang, automatic, blocks } = videos.transcript(&id, lang, call)?;
        let rest = blocks.get(first..).filter(|rest| !rest.is_empty()).ok_or_else(invalid)?;
        let page = captions::page(rest, PAGE);
        let next_cursor =
            (page.len() < rest.len()).then(|| format!("{lang}:{}", first + page.len()));

        let mut text = captions::lines(page);
        if let Some(cursor) = &next_cursor {
            text =
                format!("{text}\n\n{}", message!("read_more", cursor = cursor).render(call.lang));
        }
        Ok(Done {
            data: TranscriptPage { lang, automatic, blocks: page.into(), next_cursor },
            text,
        })
    }
}

impl Tool for SummarizeVideo {
    const NAME: &'static str = "summarize_video";
    const EFFECT: Effect = Effect::Spend;
    type Host = Videos;
    type Output = Summary;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<Summary>, Problem> {
        let id = self.video.parse::<VideoLink>()?.id;
        let mut summarizer = Summarizer::new(videos, call)?;
        let transcript = videos.transcript(&id, None, call)?;
        let lang = given(&self.lang).unwrap_or(match call.lang {
            Lang::En => "en",
            Lang::Ko => "ko",
        });
        let summary =
            summarizer.summarize(&transcript.blocks, lang, self.mode.unwrap_or_default())?;
        Ok(Done {
            text: summary.clone(),
            data: Summary { summary, model_calls: summarizer.model_calls, cut: summarizer.cut },
        })
    }
}

impl Videos {
    fn info(&self, id: &VideoId, call: &Call) -> Result<Info, Problem> {
        self.cache.get_or(&["info", &id.to_string()], INFO_LIFE, || self.youtube.info(id, call))
    }

    fn transcript(
        &self,
        id: &VideoId,
        lang: Option<&str>,
        call: &Call,
    ) -> Result<Transcript, Problem> {
        let name = id.to_string();
        self.cache.get_or(&["transcript", &name, lang.unwrap_or_default()], TRANSCRIPT_LIFE, || {
            let transcript = self.youtube.transcript(&self.info(id, call)?, lang, call)?;
            // Its later pages are asked for by the language that it turned out to have.
            if lang != Some(&transcript.lang) {
                self.cache.put(&["transcript", &name, &transcript.lang], &transcript);
            }
            Ok(transcript)
        })
    }
}
