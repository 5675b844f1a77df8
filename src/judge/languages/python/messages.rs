//! What Python and its harness say.

use crate::judge::languages::Sign::{Message, TooOld};
use crate::judge::languages::{Hint, Messages};

const fn needs(minor: u32, pattern: &'static str, feature: &'static str) -> Hint {
    Hint::new(TooOld("Python", (3, minor)), pattern, feature)
}

pub const MESSAGES: Messages = Messages {
    noise: None,
    undefined: None,
    lacks_an_import: || regex!(r"^NameError"),
    crash_start: || regex!(r"(?m)^(Uncaught |Fatal Python)"),
    headlines: &[|| regex!(r"(?m)^Uncaught (.*)"), || regex!(r"(Fatal .*)")],
    rewordings: &[],
    frame: || regex!(r"(?m)^solution\.py:(\d+)"),
    trace_end: None,
    out_of_memory: || regex!(r"MemoryError"),
    overflow: None,
    hints: &[
        Hint::new(
            Message,
            r"(NameError|ModuleNotFoundError).*'(Sorted(List|Dict|Set)|sortedcontainers)'",
            "It uses sortedcontainers, which LeetCode supplies and this machine lacks. \
            Install it: `pip install sortedcontainers`.",
        ),
        Hint::new(
            Message,
            r"^ModuleNotFoundError",
            "That module is neither installed nor beside the file. \
            Install it with `pip install`, or put its file in the same folder.",
        ),
        Hint::opens_a_file(r"^FileNotFoundError"),
        needs(10, r"SyntaxError.*\n\s*match\b.*:", "`match`"),
        needs(
            10,
            r"(Name|Attribute|Import)Error.*'pairwise'",
            "`pairwise`",
        ),
        needs(12, r"(Name|Attribute|Import)Error.*'batched'", "`batched`"),
        needs(
            12,
            r"SyntaxError.*\n\s*(type \w+.*=|(def|class) \w+\[)",
            "type parameters",
        ),
        needs(
            9,
            r"'type' object is not subscriptable",
            "`list[int]` outside an annotation",
        ),
    ],
};
