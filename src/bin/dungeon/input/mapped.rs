//! A stretch of a file's cells, seen where the system keeps it. Copying them out can take
//! longer than solving them.
//!
//! A mapped page that cannot be read, as when the file shrinks, raises SIGBUS. The handler
//! here puts zeros in its place and raises a flag, so that the result can be thrown away.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::ptr::null_mut;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// A fault maps at least this much of a cached file.
const FAULT_BYTES: usize = 1 << 16;

thread_local! {
    /// The address and length of this thread's window, and whether it has lost a page.
    static OPEN: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
    static HAS_LOST: AtomicBool = const { AtomicBool::new(false) };
}

/// A thread has at most one at a time.
pub struct Window<'a> {
    pages: *mut c_void,
    len: usize,
    /// The bytes of the first page that come before the cells.
    skipped: usize,
    lost: &'a AtomicBool,
}

impl<'a> Window<'a> {
    /// `None` if the cells cannot be mapped. If any turn out to be unreadable, `lost` is set
    /// by the time that the window is dropped.
    pub fn open(file: &File, offset: u64, cells: usize, lost: &'a AtomicBool) -> Option<Self> {
        static IS_GUARDED: LazyLock<bool> = LazyLock::new(guard_against_lost_pages);
        let skipped = (offset % rustix::param::page_size() as u64) as usize;
        if !skipped.is_multiple_of(align_of::<i32>()) || OPEN.get().is_some() || !*IS_GUARDED {
            return None;
        }
        let len = skipped + cells * size_of::<i32>();
        let from = (offset - skipped as u64).try_into().ok()?;
        let (access, kind) = (libc::PROT_READ, libc::MAP_PRIVATE);
        // SAFETY: the system chooses the address, so nothing in use is replaced.
        let pages = unsafe { libc::mmap(null_mut(), len, access, kind, file.as_raw_fd(), from) };
        if pages == libc::MAP_FAILED {
            return None;
        }
        OPEN.set(Some((pages.addr(), len)));
        let window = Self {
            pages,
            len,
            skipped,
            lost,
        };
        // The faults are taken now, while other threads solve, and not in this one's turn.
        for cell in (window.as_ref().iter()).step_by(FAULT_BYTES / size_of::<i32>()) {
            std::hint::black_box(*cell);
        }
        Some(window)
    }
}

impl AsRef<[i32]> for Window<'_> {
    fn as_ref(&self) -> &[i32] {
        let cells = (self.len - self.skipped) / size_of::<i32>();
        // SAFETY: the range is aligned, and stays mapped until the drop. Another program may
        // write to the file meanwhile, but any bits are a cell, and no cell is used as an index.
        unsafe { std::slice::from_raw_parts(self.pages.byte_add(self.skipped).cast(), cells) }
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        // SAFETY: the range is this window's own, and no borrow of it is left.
        unsafe { libc::munmap(self.pages, self.len) };
        OPEN.set(None);
        let has_lost = HAS_LOST.with(|flag| flag.swap(false, SeqCst));
        self.lost.fetch_or(has_lost, SeqCst);
    }
}

/// Whether the file is mapped in much less time than it is read. That turns on the size of the
/// pieces in which the system caches it, which only a trial on its last pages can tell.
pub fn repays_mapping(file: &File, len: u64) -> bool {
    const STRETCH: usize = 1 << 19;
    // On a short file, the trial would cost more than it could save.
    if len < 64 * STRETCH as u64 {
        return true;
    }
    let (lost, mut buffer) = (AtomicBool::new(false), vec![0; FAULT_BYTES]);
    let stretch = |from_end: u64| (len / STRETCH as u64 - from_end) * STRETCH as u64;
    let (mut mapping, mut reading) = (Duration::MAX, Duration::MAX);
    for round in 1..=3 {
        let started = Instant::now();
        Window::open(file, stretch(2 * round), STRETCH / size_of::<i32>(), &lost);
        let mapped = Instant::now();
        for offset in (0..STRETCH as u64).step_by(FAULT_BYTES) {
            // The real reading reports any fault.
            let _ = file.read_at(&mut buffer, stretch(2 * round - 1) + offset);
        }
        (mapping, reading) = (mapping.min(mapped - started), reading.min(mapped.elapsed()));
    }
    // Mapped cells have yet to be fetched from memory.
    mapping < reading * 3 / 4
}

fn guard_against_lost_pages() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the form that its flag names.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_lost_page as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGBUS, &action, null_mut()) == 0
    }
}

extern "C" fn on_lost_page(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `info`. Only plain system calls are made, and the
    // only pages replaced are those of the window that this thread was reading.
    unsafe {
        let address = (*info).si_addr().addr();
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
        let is_replaced = OPEN.get().is_some_and(|(start, len)| {
            (start..start + len).contains(&address)
                && libc::mmap(start as _, len, libc::PROT_READ, kind, -1, 0) != libc::MAP_FAILED
        });
        if is_replaced {
            HAS_LOST.with(|flag| flag.store(true, SeqCst));
        } else {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_lost_page_raises_the_flag_and_does_not_end_the_process() {
        let cells: Vec<i32> = (0..100_000).collect();
        let (mut file, lost) = (tempfile::tempfile().unwrap(), AtomicBool::new(false));
        file.write_all(bytemuck::cast_slice(&cells)).unwrap();
        let open = || Window::open(&file, 4 * 5001, 90_000, &lost).unwrap();
        assert_eq!(open().as_ref(), &cells[5001..95_001]);
        assert!(!lost.load(SeqCst));

        let window = open();
        file.set_len(100).unwrap();
        assert_eq!(window.as_ref()[80_000], 0);
        drop(window);
        assert!(lost.load(SeqCst));
    }
}
