//! All code that is specific to an operating system.
//!
//! Nothing here depends on TLS, SQLite or any C code, so the crate can be checked for every
//! system from one machine.

pub mod capacity;
pub mod clock;
pub mod desktop;
pub mod files;
pub mod input;
pub mod memory;
pub mod notification;
pub mod paths;
pub mod power;
pub mod priority;
pub mod process;
pub mod shell;
pub mod tree;
pub mod worker;
