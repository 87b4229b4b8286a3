//! All code that is specific to an operating system.
