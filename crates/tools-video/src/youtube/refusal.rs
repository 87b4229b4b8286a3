//! The ways in which YouTube says no.

use jipsa_fetch::{Failure, Reply};
use jipsa_messages::{Cure, Kind, Problem, problem};
use serde_json::Value;

use super::{find, text};
use crate::address::VideoId;
use crate::clock;

/// Whether another identity, or `yt-dlp`, could get past this. Asking on after a block prolongs it.
pub(super) fn may_spare_others(problem: &Problem) -> bool {
    matches!(problem.kind(), Kind::Rejected | Kind::NotFound | Kind::Invalid)
}

pub(super) fn unknown_layout(endpoint: &str) -> Problem {
    problem!(Rejected: "youtube_layout", call = endpoint).with_cure(Cure::RunDoctorOnline)
}

pub(super) fn of_failure(failure: Failure) -> Problem {
    match failure {
        Failure::Address(url) => problem!("youtube_url_invalid", url = url),
        Failure::Unsent(cause) | Failure::Unanswered(cause) => {
            problem!("youtube_unreachable", cause = cause)
        }
    }
}

/// What was asked for, unless the reply is something else.
pub(super) fn body_of(reply: &Reply, endpoint: &str) -> Result<String, Problem> {
    let body = String::from_utf8_lossy(&reply.body);
    // A title or a caption may well mention the words that give these pages away.
    let is_data = ["{", "<?xml", "<transcript", "<timedtext"].map(|it| body.trim().starts_with(it));
    let page = if is_data.contains(&true) { "" } else { &body };
    let shows = |sign| page.contains(sign) || reply.location.iter().any(|to| to.contains(sign));
    Err(match reply.status {
        _ if shows("g-recaptcha") || shows("google.com/sorry") => problem!("youtube_captcha"),
        _ if shows("consent.youtube.com") => problem!(Rejected: "youtube_consent"),
        200 if body.trim().is_empty() => problem!(Rejected: "youtube_empty", call = endpoint),
        200 => return Ok(body.into_owned()),
        404 => problem!(NotFound: "youtube_not_found", call = endpoint),
        429 => problem!(Busy: "youtube_rate_limited"),
        status @ 500.. => problem!("youtube_failing", status = status),
        status => problem!(Rejected: "youtube_rejected", call = endpoint, status = status),
    })
}

/// Passes a `player` reply whose video can be played.
pub(super) fn playable(reply: &Value, id: &VideoId) -> Result<(), Problem> {
    let (verdict, details) = (&reply["playabilityStatus"], &reply["videoDetails"]);
    let reason = text(&verdict["reason"]).unwrap_or_default();
    let more = find(verdict, "subreason").and_then(text).unwrap_or_default();
    let prose = format!("{reason} {more}").to_lowercase();
    let says = |words| prose.contains(words);
    Err(match verdict["status"].as_str() {
        Some("OK") => return Ok(()),
        None => unknown_layout("player"),
        _ if find(verdict, "playerCaptchaViewModel").is_some() => problem!("youtube_captcha"),
        _ if says("try again later") => problem!(Busy: "youtube_rate_limited"),
        _ if says("not a bot") => problem!(Rejected: "youtube_bot_check"),
        Some(status) if status.starts_with("AGE_") || says("inappropriate") || says("your age") => {
            let length = details["lengthSeconds"].as_str().and_then(clock::parse);
            let length = length.map(|it| format!(" ({})", clock::format(it))).unwrap_or_default();
            problem!(Rejected: "video_age_gate", video = format!("{id}{length}"))
        }
        Some("ERROR") => problem!("video_unavailable", video = id),
        Some(status) => {
            let reason = if reason.is_empty() { status } else { &reason };
            problem!(Rejected: "video_unplayable", video = id, reason = reason)
        }
    })
}
