//! What a solution cannot do.
