//! The judge, through the command line, with real toolchains.
#![cfg(all(unix, feature = "cli"))]

mod classroom;
mod commands;
mod grading;
mod mistakes;
mod processes;
mod repair;
mod sandbox;
mod shapes;
mod strength;
mod support;
mod verdicts;
