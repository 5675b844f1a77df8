//! How to read a language's compiler and its crashes.

use regex::Regex;

/// A pattern that is compiled when it is first needed.
pub type Pattern = fn() -> &'static Regex;

pub struct Messages {
    /// What a compiler says about the judge's own files, or for no purpose here.
    pub noise: Option<Pattern>,
    /// Captures a name that the compiler lacks, and that a file beside the solution may define.
    pub undefined: Option<Pattern>,
    /// What a solution gets for using an import that was left out.
    pub lacks_an_import: Pattern,
    /// Where a runtime's report begins among the solution's own prints.
    pub crash_start: Pattern,
    /// Each captures what went wrong. The most telling comes first.
    pub headlines: &'static [Pattern],
    /// Plainer words for some headlines.
    pub rewordings: &'static [(&'static str, &'static str)],
    /// Captures the number of a line in the solution's copy.
    pub frame: Pattern,
    /// Where a report goes on to places other than that of the crash.
    pub trace_end: Option<Pattern>,
    pub out_of_memory: Pattern,
    /// The headline of any integer overflow, and of one near the end of a wide type.
    pub overflow: Option<[Pattern; 2]>,
    pub hints: &'static [Hint],
}

/// A reason for a failure that is no mistake in the method.
pub struct Hint {
    pub sign: Sign,
    /// It is compiled only after a failure.
    pub pattern: &'static str,
    pub text: &'static str,
}

/// Where a hint's pattern is looked for.
pub enum Sign {
    /// In the compiler's messages or the crash.
    Message,
    /// There too, if the toolchain of this name is older than this. The text names the feature.
    TooOld(&'static str, (u32, u32)),
    /// In the code of a file that does not compile.
    RefusedCode,
    /// In the code of a program that passes no case.
    ProgramCode,
}

impl Hint {
    pub const fn new(sign: Sign, pattern: &'static str, text: &'static str) -> Self {
        Self {
            sign,
            pattern,
            text,
        }
    }

    pub const fn opens_a_file(pattern: &'static str) -> Self {
        let text = "It opens a file, as for a test on your own machine. \
            The judge gives a program its grids on stdin, and has none of your data files.";
        Self::new(Sign::Message, pattern, text)
    }
}
