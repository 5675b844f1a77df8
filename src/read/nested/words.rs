//! The little that the reader knows about names. Any other name is just a name.

use crate::read::chars::means_missing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// `list`, `Vec`, `intArrayOf`: its arguments are the cells.
    Collection,
    /// `range`, `zeros`, `max`: its arguments are not.
    Computation,
    /// `np.int64`, `float`: it wraps one number.
    NumberType,
    /// `path`, `Output`: what follows is about a dungeon, and is not one.
    Result,
    /// `NaN`, `null`.
    Missing,
    Other,
}

pub(super) fn meaning(word: &[u8]) -> Meaning {
    let word = String::from_utf8_lossy(word).to_ascii_lowercase();
    let name = word.rsplit('.').next().unwrap_or_default();
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    match stem {
        _ if means_missing(name) => Meaning::Missing,
        "int" | "uint" | "integer" | "long" | "short" | "float" | "double" | "bigint" | "i" => {
            Meaning::NumberType
        }
        "range" | "arange" | "zeros" | "ones" | "full" | "fill" | "rep" | "repeat" | "rand"
        | "randi" | "randint" | "min" | "max" | "sum" | "pow" | "abs" | "reversed" | "sorted" => {
            Meaning::Computation
        }
        _ if stem.ends_with("path") || stem.ends_with("route") => Meaning::Result,
        "need" | "dp" | "output" | "expected" | "answer" | "result" => Meaning::Result,
        _ if ["list", "vec", "array", "tuple", "seq"]
            .iter()
            .any(|part| stem.contains(part)) =>
        {
            Meaning::Collection
        }
        _ => Meaning::Other,
    }
}
