//! One of a child's outputs, read without waiting and kept within bounds.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::OwnedFd;

/// How much is kept of each end of a long output.
const KEPT_BYTES: usize = 1 << 17;

/// Reading stops here for a turn, so that a flood cannot keep the limits from being checked.
const TURN_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Stream {
    /// `None` once the other end has closed.
    pub pipe: Option<File>,
    pub kept: Vec<u8>,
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
        let (mut block, mut total) = ([0; 1 << 14], 0);
        while let Some(pipe) = self.pipe.as_mut().filter(|_| total < TURN_BYTES) {
            match pipe.read(&mut block) {
                Ok(count @ 1..) => {
                    self.kept.extend_from_slice(&block[..count]);
                    total += count;
                }
                Err(error) if is_transient(&error) => break,
                _ => self.pipe = None,
            }
        }
        if self.kept.len() > 4 * KEPT_BYTES {
            let middle = KEPT_BYTES..self.kept.len() - KEPT_BYTES;
            self.kept.splice(middle, *b"\n...\n");
        }
        total as u64
    }

    pub fn take_line(&mut self) -> Option<String> {
        let end = self.kept.iter().position(|&byte| byte == b'\n')?;
        let line = String::from_utf8_lossy(&self.kept[..end]).into_owned();
        self.kept.drain(..=end);
        Some(line)
    }

    pub fn take_text(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.kept)).into_owned()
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
