//! `dungeon grade`.
