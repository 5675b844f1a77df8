//! `explain`, `problem`, `serve` and `practice`, run as a user runs them.
//!
//! `SNAPSHOTS=overwrite cargo test --test explain` rewrites the snapshots and the README's picture.

#![cfg(feature = "cli")]

mod browser;
mod files;
mod http;
mod json;
#[cfg(unix)]
mod practice;
mod serve;
#[cfg(unix)]
mod solutions;
mod support;
mod terminal;
