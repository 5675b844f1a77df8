//! Ctrl-C as an error: it unwinds through the owners of children and scratch folders.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::judge::error::{Cause, Error, Result};

/// The signal that arrived, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Fails once the user has asked to stop.
pub fn check() -> Result<()> {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(Error::new(Cause::Interrupt, "interrupted")),
    }
}

/// Runs `work` with signals held back until it has cleaned up, then dies of the signal if one came.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)
            .map_err(|error| Error::cannot("catch signals", error))?;
    }
    // Orphans then become our children, where `end_strays` can find them.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let result = work();
    end_strays();
    match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(result),
        signal => {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
            std::process::exit(128 + signal as i32)
        }
    }
}

/// Ends the processes that solutions started outside their own groups.
/// Call it only while no solution runs.
pub fn end_strays() {
    #[cfg(target_os = "linux")]
    loop {
        use rustix::process::{Signal, WaitOptions, kill_process, waitpid};
        let mut strays = super::usage::adopted_children();
        strays.retain(|&stray| kill_process(stray, Signal::KILL).is_ok());
        if strays.is_empty() {
            return;
        }
        for stray in strays {
            let _ = waitpid(Some(stray), WaitOptions::empty());
        }
    }
}
