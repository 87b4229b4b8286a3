//! What the tests of several crates share.

#![allow(clippy::expect_used, clippy::unwrap_used, clippy::print_stderr)]

mod data;

pub use data::public_data;
