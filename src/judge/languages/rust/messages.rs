//! What rustc and a panic say.

use crate::judge::languages::Sign::TooOld;
use crate::judge::languages::{Hint, Messages};

pub const MESSAGES: Messages = Messages {
    noise: Some(|| regex!(r"(?m)^(For more information|Some errors have detailed).*\n?")),
    undefined: None,
    lacks_an_import: || regex!(r"cannot find|failed to resolve|no method named"),
    crash_start: || regex!(r"(?m)^(thread '|memory allocation of|fatal runtime error)"),
    headlines: &[
        || regex!(r"panicked at [^\n]*:\n(.*)"),
        || regex!(r"(has overflowed its stack|memory allocation of.*|panicked at.*)"),
    ],
    rewordings: &[("has overflowed its stack", "stack overflow")],
    frame: || regex!(r"\bsolution\.rs:(\d+)"),
    trace_end: None,
    out_of_memory: || regex!(r"memory allocation of"),
    overflow: Some([
        || regex!(r"attempt to (add|subtract|negate) with overflow"),
        || regex!(r"add with overflow"),
    ]),
    hints: &[
        Hint::opens_a_file(r"Os \{ code: 2, kind: NotFound"),
        Hint::new(
            TooOld("Rust", (1, 88)),
            r"`let` expressions in this position are unstable",
            "a chain of `let`",
        ),
    ],
};
