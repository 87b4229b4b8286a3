//! What the binary's tests can't reach.

#![allow(clippy::unwrap_used)]

mod built_in;
