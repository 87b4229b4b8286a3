//! What tests and benchmarks share: a home of their own, a scripted model, real peers and a real
//! desktop. A failure here is a failed test, so everything panics.

#![allow(clippy::expect_used, clippy::unwrap_used, clippy::print_stderr)]

pub mod crowd;
mod data;
mod desktop;
mod embedding;
pub mod fuzz;
pub mod household;
mod model;
mod needs;
pub mod peers;
mod remote;
mod run;
mod sandbox;
mod served;
pub mod signatures;
pub mod studio;
mod wait;
pub mod youtube;

pub use data::{SCANS, drawn_scan, public_data, share_of_words};
pub use desktop::Desktop;
pub use jipsa_testkit_macros::{needs_data, needs_mounts};
pub use model::{Heard, ModelServer, Say};
pub use needs::{data_set, with_own_mounts};
pub use remote::Remote;
pub use run::Run;
pub use sandbox::Sandbox;
pub use served::{Served, StdioClient};
pub use wait::{Owned, eventually};
