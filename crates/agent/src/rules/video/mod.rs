//! What the video intents of the grammar mean.

use jipsa_messages::without_object_particle;
use serde_json::json;

use super::matcher::{Command, Matcher};
use super::{Call, GRAMMAR, Miss, free_text};

/// `None` if the command is not about a video.
pub(super) fn call(command: &Command<'_>) -> Option<Result<Call, Miss>> {
    match command.rule.intent.as_slice() {
        ["play_link"] => Some(link(command)),
        ["play_youtube"] => Some(search(command, |_| true)),
        // "에어컨 틀어줘" and "play chess" have the same verbs, so the words must name music.
        ["play_music"] => Some(search(command, |query| query.ends_with("tunes"))),
        _ => None,
    }
}

fn link(command: &Command<'_>) -> Result<Call, Miss> {
    let is_video = |link: &&str| {
        let bare = link.split_once("://").map_or(*link, |(_, rest)| rest);
        let bare = bare.trim_start_matches("www.").trim_start_matches("m.");
        let page = bare.strip_prefix("youtube.com/").unwrap_or_default();
        let is_page = ["watch?", "shorts/", "live/"].iter().any(|kind| page.starts_with(kind));
        (is_page || bare.starts_with("youtu.be/")) && link.bytes().all(|it| it.is_ascii_graphic())
    };
    let link = command.slot("link").filter(is_video).ok_or(Miss::Unsure)?;
    Ok(("open_in_app", json!({"video": link})))
}

fn search(command: &Command<'_>, is_meant: fn(&Matcher<'_>) -> bool) -> Result<Call, Miss> {
    let query = without_object_particle(free_text(command, "query")?);
    let words = Matcher::new(&GRAMMAR, query);
    let is_searchable = !words.is("any-tunes") && !words.contains("particular") && is_meant(&words);
    let call = || ("play_youtube", json!({"query": query}));
    is_searchable.then(call).ok_or(Miss::Unsure)
}
