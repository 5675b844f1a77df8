//! A child's outputs, read without waiting and kept within bounds.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::OwnedFd;

/// How much is kept of each end of a long output.
const KEPT_BYTES: usize = 1 << 17;

/// Reading stops here for a turn, so that a flood cannot keep the limits from being checked.
/// No pipe holds more, so one turn reads all that a dead child left.
const TURN_BYTES: u64 = 1 << 20;

/// Adds what is there to `kept`, and says how many bytes that was. Forgets a pipe that has closed.
fn read_ready(pipe: &mut Option<File>, kept: &mut Vec<u8>) -> u64 {
    let Some(open) = pipe else { return 0 };
    let before = kept.len();
    match open.take(TURN_BYTES).read_to_end(kept) {
        Ok(count) if count as u64 == TURN_BYTES => {}
        Err(error) if is_transient(&error) => {}
        _ => *pipe = None,
    }
    (kept.len() - before) as u64
}

/// Prints, of which a long run loses its middle.
#[derive(Default)]
pub struct Stream {
    pub pipe: Option<File>,
    kept: Vec<u8>,
}

impl Stream {
    pub fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Self> {
        Ok(Self {
            pipe: pipe.map(never_waiting).transpose()?,
            kept: Vec::new(),
        })
    }

    /// Reads what is there, and says how many bytes that was.
    pub fn drain(&mut self) -> u64 {
        let count = read_ready(&mut self.pipe, &mut self.kept);
        if self.kept.len() > 4 * KEPT_BYTES {
            let middle = KEPT_BYTES..self.kept.len() - KEPT_BYTES;
            self.kept.splice(middle, *b"\n...\n");
        }
        count
    }

    pub fn take_text(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.kept)).into_owned()
    }
}

/// Answers, of which none is lost. Each byte is searched once and moved at most once.
#[derive(Default)]
pub struct Lines {
    pub pipe: Option<File>,
    kept: Vec<u8>,
    taken: usize,
    searched: usize,
}

impl Lines {
    /// Reads what is there. Call it only when no whole line is left.
    pub fn drain(&mut self) {
        self.kept.drain(..self.taken);
        self.searched -= std::mem::take(&mut self.taken);
        read_ready(&mut self.pipe, &mut self.kept);
    }

    pub fn take_line(&mut self) -> Option<String> {
        let Some(offset) = memchr::memchr(b'\n', &self.kept[self.searched..]) else {
            self.searched = self.kept.len();
            return None;
        };
        let end = self.searched + offset;
        let line = String::from_utf8_lossy(&self.kept[self.taken..end]).into_owned();
        (self.taken, self.searched) = (end + 1, end + 1);
        Some(line)
    }

    /// How much of the next line has been seen, with no end to it.
    pub fn unended_bytes(&self) -> u64 {
        (self.searched - self.taken) as u64
    }
}

pub fn never_waiting(pipe: impl Into<OwnedFd>) -> io::Result<File> {
    let pipe = pipe.into();
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(pipe.into())
}

pub fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
