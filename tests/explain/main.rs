//! `explain`, `problem` and `serve`, run as a user runs them.
//!
//! `SNAPSHOTS=overwrite cargo test --test explain` rewrites the snapshots and the README's picture.

#![cfg(feature = "cli")]

mod browser;
mod files;
mod json;
mod serve;
#[cfg(unix)]
mod solutions;
mod support;
mod terminal;
