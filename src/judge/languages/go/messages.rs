//! What Go's compiler and its runtime say.

use crate::judge::languages::Sign::TooOld;
use crate::judge::languages::{Hint, Messages};

pub const MESSAGES: Messages = Messages {
    noise: Some(|| regex!(r"(?m)^(# command-line.*|\s.*\(from \$GOPATH\))\n?")),
    undefined: Some(|| regex!(r"(?:undefined|undeclared name): (\w+)")),
    lacks_an_import: || regex!(r"undefined: |undeclared name: "),
    crash_start: || regex!(r"(?m)^(panic:|fatal error:|runtime: )"),
    headlines: &[
        || regex!(r"runtime error: (.*)"),
        || regex!(r"(?m)^(?:panic|fatal error): (.*)"),
    ],
    rewordings: &[],
    frame: || regex!(r"\bsolution\.go:(\d+)"),
    trace_end: None,
    out_of_memory: || regex!(r"out of memory"),
    overflow: None,
    hints: &[
        Hint::opens_a_file(r"^open .*: no such file"),
        Hint::new(
            TooOld("Go", (1, 21)),
            r#"(package "?|undefined: )(slices|maps|cmp|clear)\b"#,
            "`slices`, `maps`, `cmp` or `clear`",
        ),
        Hint::new(
            TooOld("Go", (1, 22)),
            r"cannot range over .*(type int\)|int constant)",
            "`range` over a number",
        ),
    ],
};
