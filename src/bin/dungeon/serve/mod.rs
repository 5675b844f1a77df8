//! The live page, on loopback.
