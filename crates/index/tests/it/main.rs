//! The index with its real parts: workers, model and file system events.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod arrival;
mod crawl;
mod documents;
mod find;
mod folders;
mod home;
mod long;
mod meaning;
mod passes;
mod privacy;
mod ranking;
mod read;
mod recovery;
mod scans;
mod search;
mod tables;
mod unwatched;
mod upgrade;
mod watch;
