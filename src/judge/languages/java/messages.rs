//! What javac and the JVM say.

use crate::judge::languages::Sign::TooOld;
use crate::judge::languages::{Hint, Messages};

const fn needs(version: u32, pattern: &'static str, feature: &'static str) -> Hint {
    Hint::new(TooOld("Java", (version, 0)), pattern, feature)
}

pub const MESSAGES: Messages = Messages {
    noise: Some(|| regex!(r"(?m)^(NOTE: )?Picked up \w+:.*\n?")),
    // The judge's own `Pair` may be in the way of the learner's.
    undefined: Some(|| {
        regex!(
            r"symbol: +(?:class|variable) ([A-Z]\w*)|package ([A-Z]\w*) does not|error: .*\b(Pair)\b|location: .*\b(Pair)\b"
        )
    }),
    lacks_an_import: || regex!(r"cannot find symbol|package \S+ does not exist"),
    crash_start: || regex!(r"(?m)^Exception in thread"),
    headlines: &[|| regex!(r#"(?m)^Exception in thread "[^"]*" (.*)"#)],
    rewordings: &[],
    frame: || regex!(r"\bSubmitted\.java:(\d+)"),
    trace_end: None,
    out_of_memory: || regex!(r"OutOfMemoryError"),
    overflow: Some([|| regex!(r"(integer|long) overflow"); 2]),
    hints: &[
        Hint::opens_a_file(r"^java\.\S*(FileNotFound|NoSuchFile)Exception"),
        needs(25, r"symbol: +variable IO\b", "the class `IO`"),
        needs(
            21,
            r"symbol: +method (getFirst|getLast|removeLast|removeFirst|reversed)\(\)\s+location: .*List<",
            "the methods for the ends of a `List`",
        ),
        needs(
            21,
            r"symbol: +method clamp\(.*\s+location: class Math",
            "`Math.clamp`",
        ),
        needs(
            21,
            r"patterns in switch statements are a preview",
            "patterns in `switch`",
        ),
        needs(
            22,
            r"'_' is a keyword|unnamed variables are a preview",
            "`_` as a variable",
        ),
        needs(16, r"error: .*\n.*\brecord \w+\(", "records"),
        needs(10, r"symbol: +class var\b", "`var`"),
    ],
};
