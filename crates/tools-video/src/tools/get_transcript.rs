use std::time::Duration;

use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{Call, Done, Effect, Fidelity, Thing, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Videos;
use crate::address::{VideoId, VideoLink};
use crate::captions::{self, Block, Transcript};

const TRANSCRIPT_LIFE: Duration = Duration::from_hours(7 * 24);
/// In bytes. With its text, a result stays well under the 25,000 tokens at which clients cut one.
const PAGE: usize = 16_000;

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

impl Tool for GetTranscript {
    const NAME: &'static str = "get_transcript";
    const EFFECTS: &[Effect] = &[Effect::OutsideRead];
    type Host = Videos;
    type Output = TranscriptPage;

    fn run(self, videos: &Videos, call: &Call) -> Result<Done<TranscriptPage>, Problem> {
        let id = self.video.parse::<VideoLink>()?.id;
        let cursor = given(&self.cursor);
        let invalid =
            || problem!(Invalid: "transcript_cursor_invalid", value = cursor.unwrap_or_default());
        // A cursor names its language, since a block's number means nothing in another.
        let (lang, first) = match cursor.map(|cursor| cursor.split_once(':').ok_or_else(invalid)) {
            Some(parts) => {
                parts.and_then(|(lang, at)| Ok((Some(lang), at.parse().map_err(|_| invalid())?)))?
            }
            None => (given(&self.lang), 0),
        };
        let Transcript { lang, automatic, blocks } = videos.transcript(&id, lang, call)?;
        let rest = blocks.get(first..).filter(|rest| !rest.is_empty()).ok_or_else(invalid)?;
        let room = call.room.filter(|_| cursor.is_none());
        let page = captions::page(rest, room.unwrap_or(PAGE));
        let next_cursor =
            (page.len() < rest.len()).then(|| format!("{lang}:{}", first + page.len()));

        let mut text = captions::lines(page);
        if let Some(cursor) = &next_cursor {
            text =
                format!("{text}\n\n{}", message!("read_more", cursor = cursor).render(call.lang));
        }
        let is_cut = room.is_some() && next_cursor.is_some();
        let fidelity = if is_cut { Fidelity::Cut } else { Fidelity::Exact };
        let page = TranscriptPage { lang, automatic, blocks: page.into(), next_cursor };
        let done = Done::new(page, [text.into()]).with_fidelity(fidelity);
        Ok(done.about(Thing::Video { id: id.to_string() }))
    }
}

impl Videos {
    pub(super) fn transcript(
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
