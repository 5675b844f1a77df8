//! Lines, tables and fixes.
