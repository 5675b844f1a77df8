//! A class's work, scored.
