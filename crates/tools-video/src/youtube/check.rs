//! Each kind of request once, so that a report can say which one broke.

use jipsa_messages::{Cure, Problem, message, problem};
use jipsa_toolbox::{Call, Check, Health};

use super::YouTube;
use crate::address::{ChannelLink, VideoLink};

/// The first video ever uploaded, which has captions, and its channel.
const VIDEO: &str = "jNQXAC9IVRw";
const HANDLE: &str = "@jawed";

impl YouTube {
    pub(crate) fn check(&self, call: &Call) -> Vec<Check> {
        let mut outcomes = Vec::new();
        let mut note = |name: &str, problem: Option<&Problem>| {
            let answers = (Health::Ok, message!("doctor_answers"));
            outcomes.push((format!("youtube {name}"), problem.cloned().map_or(Ok(answers), Err)));
        };
        note("search", self.search_directly("me at the zoo", 1, call).err().as_ref());

        let absent = || problem!(NotFound: "channel_not_found", name = HANDLE);
        let id =
            HANDLE.parse().and_then(|it: ChannelLink| self.resolve(&it, call)?.ok_or_else(absent));
        note("resolve_url", id.as_ref().err());
        if let Ok(id) = id {
            note(
                "browse",
                self.browse(id, 1, call).and_then(|it| it.ok_or_else(absent)).err().as_ref(),
            );
        }

        for source in self.sources() {
            let info = VIDEO.parse().and_then(|it: VideoLink| self.info_from(source, &it.id, call));
            if info
                .as_ref()
                .is_err_and(|problem| matches!(problem.cure(), Some(Cure::Install { .. })))
            {
                continue;
            }
            note(&format!("player ({source})"), info.as_ref().err());
            if let Ok(info) = info {
                note(
                    &format!("captions ({source})"),
                    self.download(&info, None, call).err().as_ref(),
                );
            }
        }
        outcomes
    }
}
