//! The system reads ahead of a program, but the solver reads a file backward. So it
//! asks for what lies before its position, which matters when the file is not cached.

use std::fs::File;
use std::sync::atomic::{AtomicU64, Ordering};

const WINDOW: u64 = 4 << 20;

#[derive(Default)]
pub struct ReadBehind {
    /// The window of the last read.
    last: AtomicU64,
}

impl ReadBehind {
    pub fn before_read(&self, file: &File, offset: u64) {
        let window = offset / WINDOW;
        let last = self.last.load(Ordering::Relaxed);
        // A block's last row spills into the window above, which is no change of direction.
        if window == last || window == last + 1 {
            return;
        }
        self.last.store(window, Ordering::Relaxed);
        let wanted = if window + 1 == last { 2..3 } else { 0..3 };
        for behind in wanted.filter_map(|back| window.checked_sub(back)) {
            request(file, behind * WINDOW);
        }
    }
}

#[cfg(target_os = "linux")]
fn request(file: &File, offset: u64) {
    // Asking for cached pages costs a tenth of reading them, so look first.
    let probe = &mut [0];
    let probe = &mut [std::io::IoSliceMut::new(probe)];
    if rustix::io::preadv2(
        file,
        probe,
        offset + WINDOW / 2,
        rustix::io::ReadWriteFlags::NOWAIT,
    )
    .is_ok()
    {
        return;
    }
    // Linux cuts a request down to the device's read-ahead, which may be as short as this.
    const PIECE: u64 = 128 << 10;
    for piece in (offset..offset + WINDOW).step_by(PIECE as usize) {
        // It is only advice, so a refusal changes nothing.
        let _ = rustix::fs::fadvise(
            file,
            piece,
            PIECE.try_into().ok(),
            rustix::fs::Advice::WillNeed,
        );
    }
}

#[cfg(not(target_os = "linux"))]
fn request(_: &File, _: u64) {}
