mod list;
mod play;
mod read;

pub(crate) use self::list::{ListChannelVideos, SearchVideos};
pub(crate) use self::play::{OpenInApp, PlayYoutube};
pub(crate) use self::read::{GetTranscript, GetVideoInfo, SummarizeVideo};
