//! What Node and tsc say.

use crate::judge::languages::Sign::{Message, TooOld};
use crate::judge::languages::{Hint, Messages};

pub const MESSAGES: Messages = Messages {
    noise: Some(|| regex!(r"(?m)^( +at .*node:|Node\.js v).*\n?")),
    undefined: None,
    lacks_an_import: || {
        regex!(r"is not (a function|a constructor|defined)|properties of undefined")
    },
    crash_start: || {
        regex!(
            r"(?m)^(Uncaught |<--- Last|# Fatal|FATAL ERROR|(\S*solution\.[cm][jt]s|node:\S+):\d+$)"
        )
    },
    headlines: &[
        || regex!(r"(?m)^(?:FATAL ERROR:|Uncaught) (.*)"),
        || regex!(r"(Fatal .*)"),
        || regex!(r"(?m)^(\w*Error\b.*)"),
    ],
    rewordings: &[],
    frame: || regex!(r"\bsolution\.[cm][jt]s:(\d+)"),
    trace_end: None,
    out_of_memory: || regex!(r"(?i)out.of.memory"),
    overflow: None,
    hints: &[
        Hint::new(
            Message,
            r"ReferenceError: _ is not defined",
            "It uses lodash as `_`, which LeetCode supplies and this machine lacks. \
            Install it beside the file: `npm install lodash`.",
        ),
        Hint::new(
            Message,
            r"ReferenceError: ((Min|Max)?PriorityQueue|Queue|Deque) is not defined",
            "It uses a queue of datastructures-js, which LeetCode supplies and this machine lacks. \
            Install it beside the file: `npm install @datastructures-js/priority-queue \
            @datastructures-js/queue @datastructures-js/deque`.",
        ),
        Hint::new(
            Message,
            r"Cannot find (module|package)",
            "That module is neither installed nor beside the file. \
            Install it with `npm install`, or put its file in the same folder.",
        ),
        Hint::opens_a_file(r"ENOENT: no such file"),
        Hint::new(
            TooOld("Node.js", (20, 0)),
            r"\.(toReversed|toSorted|toSpliced|with) is not a function",
            "the copying methods of arrays",
        ),
    ],
};

/// Whether `tsc` only missed the types of a module or a test runner, which the copy cannot see.
pub fn lacks_only_declarations(messages: &str) -> bool {
    let harmless = [
        "2307", "2503", "2580", "2582", "2591", "2593", "2792", "2882", "7016",
    ];
    let mut codes = regex!(r"error TS(\d+): (Cannot find name '(expect|assert|it)')?")
        .captures_iter(messages)
        .peekable();
    codes.peek().is_some()
        && codes.all(|found| harmless.contains(&&found[1]) || found.get(2).is_some())
}
