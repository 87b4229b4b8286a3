//! Which file or moment each mention in a reply means, worked out once for every front end.

mod files;
mod times;

use std::ops::Range;

use jipsa_toolbox::{FileCard, Part, Thing, VideoCard, View};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::record::{Piece, Ran, Record};

/// A part of a reply.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ReplyPart {
    #[serde(flatten)]
    pub part: Part,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    citations: Vec<Citation>,
}

/// A stretch of a part's text, counted in characters, and what it stands for.
#[derive(Debug, Clone, Serialize, JsonSchema)]
struct Citation {
    start: usize,
    end: usize,
    #[serde(flatten)]
    cited: Cited,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Cited {
    File { file: FileCard },
    Video { id: String, second: u64 },
}

/// A citation, counted in bytes.
type Mention = (Range<usize>, Cited);

/// All that a turn's steps found and read.
pub(crate) struct Cards<'a> {
    files: Vec<&'a FileCard>,
    videos: Vec<&'a VideoCard>,
    /// Each text, with what it is from.
    texts: Vec<(&'a Thing, &'a str)>,
}

/// The reply's parts, and then any pictures that it has no words for.
pub(crate) fn reply(record: &Record) -> Vec<ReplyPart> {
    let is_shown =
        |at| record.pieces.iter().any(|piece| matches!(piece, Piece::Result(it) if *it == at));
    let unshown = record.ran.iter().enumerate().filter(|(at, _)| !is_shown(*at));
    let views = unshown.flat_map(|(_, ran)| &ran.gave.parts).map(|part| &part.view);
    let pictures = views.filter(|view| matches!(view, View::Pictures { .. }));
    let pictures = pictures.map(|view| Part::new(String::new(), view.clone()));

    let cards = Cards::of(&record.ran);
    let parts = record.pieces.iter().flat_map(|piece| record.parts_of(piece)).chain(pictures);
    let parts = parts.filter(|part| !part.text.is_empty() || part.view != View::Text);
    parts.map(|part| ReplyPart { citations: cite(&part, &record.sentence, &cards), part }).collect()
}

fn cite(part: &Part, question: &str, cards: &Cards<'_>) -> Vec<Citation> {
    let mut mentions = match part.view {
        View::Text => Vec::new(),
        View::Prose { .. } => files::mentions(&part.text, question, cards),
        _ => return Vec::new(),
    };
    mentions.extend(times::mentions(part, cards));
    mentions.sort_by_key(|(place, _)| place.start);
    mentions.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    let (mut bytes, mut chars) = (0, 0);
    let mut count_to = |end: usize| {
        chars += part.text[std::mem::replace(&mut bytes, end)..end].chars().count();
        chars
    };
    let citation = |(place, cited): Mention| Citation {
        start: count_to(place.start),
        end: count_to(place.end),
        cited,
    };
    mentions.into_iter().map(citation).collect()
}

impl<'a> Cards<'a> {
    pub(crate) fn of(steps: &'a [Ran]) -> Self {
        let mut cards = Self { files: Vec::new(), videos: Vec::new(), texts: Vec::new() };
        for part in steps.iter().flat_map(|ran| &ran.gave.parts) {
            match &part.view {
                View::Files { files, .. } => cards.files.extend(files),
                View::Videos { videos } => cards.videos.extend(videos),
                _ => cards.texts.extend(part.about.as_ref().map(|it| (it, part.text.as_str()))),
            }
        }
        cards
    }

    /// The cards of some elements of a result, each of which holds its card's path or id.
    pub(crate) fn view_of(&self, elements: &Value) -> View {
        let elements = elements.as_array().map_or(std::slice::from_ref(elements), Vec::as_slice);
        let keys = || elements.iter().filter_map(Value::as_object).flat_map(|it| it.values());
        let files = keys().filter_map(|key| self.files.iter().find(|file| *key == file.path));
        let videos = keys().filter_map(|key| self.videos.iter().find(|video| *key == video.id));
        match (Vec::from_iter(files.copied().cloned()), Vec::from_iter(videos.copied().cloned())) {
            (files, _) if !files.is_empty() => View::Files { files, more: 0 },
            (_, videos) if !videos.is_empty() => View::Videos { videos },
            _ => View::Text,
        }
    }
}
