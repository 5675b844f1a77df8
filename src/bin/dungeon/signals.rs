//! Ctrl-C and its kin, held back until the work has cleaned up.
//!
//! Outside a `Hold`, a signal ends the process at once. Inside one it is only noted: the work sees
//! that and unwinds, and `main` then dies of it. Ctrl-Z needs nothing here, because a solution's
//! keeper stops it whenever the judge falls silent.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

#[cfg(unix)]
use dungeon_game::judge::Cancel;

#[cfg(unix)]
use crate::failure::Failure;

#[derive(Default)]
struct State {
    /// The number of the signal that has yet to take effect, or 0.
    caught: Arc<AtomicUsize>,
    stopping: Arc<AtomicBool>,
    /// Whether there is no hold.
    deadly: Arc<AtomicBool>,
    /// How many holds there are, once the handlers are in place.
    holds: Mutex<Option<usize>>,
}

static STATE: LazyLock<State> = LazyLock::new(State::default);

/// While one lives, signals wait.
pub struct Hold {
    outermost: bool,
}

impl Hold {
    pub fn new() -> io::Result<Self> {
        let mut holds = STATE.holds.lock().unwrap_or_else(PoisonError::into_inner);
        #[cfg(unix)]
        if holds.is_none() {
            install_handlers()?;
        }
        let others = holds.unwrap_or(0);
        *holds = Some(others + 1);
        STATE.deadly.store(false, SeqCst);
        Ok(Self {
            outermost: others == 0,
        })
    }

    /// Fails once a signal has come. Inside another hold it never does: that one chooses where to stop.
    pub fn check(&self) -> io::Result<()> {
        match self.outermost && STATE.stopping.load(SeqCst) {
            true => Err(io::Error::other("interrupted")),
            false => Ok(()),
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut holds = STATE.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds = holds.map(|count| count - 1);
        STATE.deadly.store(*holds == Some(0), SeqCst);
    }
}

/// Runs `work`, which a signal cancels, and then fails if one came. Pass that failure up to `main`.
///
/// For judgings that are also cancelled one by one, give each a `cancel.child()`.
#[cfg(unix)]
pub fn guarded<T>(work: impl FnOnce(&Cancel) -> T) -> Result<T, Failure> {
    let hold =
        Hold::new().map_err(|error| Failure::machine(format!("cannot catch signals: {error}")))?;
    let cancel = Cancel::on(Arc::clone(&STATE.stopping)).child();
    let result = work(&cancel);
    drop(hold);
    match STATE.stopping.load(SeqCst) {
        true => Err(Failure::machine("interrupted")),
        false => Ok(result),
    }
}

/// If INT or TERM was held back, gives the status that a shell would show, to exit with in its place.
pub fn take_as_status() -> Option<u8> {
    const INT: usize = 2;
    const TERM: usize = 15;
    let forget = |signal| matches!(signal, INT | TERM).then_some(0);
    let signal = STATE.caught.fetch_update(SeqCst, SeqCst, forget).ok()?;
    Some(128 + signal as u8)
}

/// Dies of the signal that was held back, if there was one, so that the caller sees why.
pub fn take_effect() {
    #[cfg(unix)]
    if let signal @ 1.. = STATE.caught.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

#[cfg(unix)]
fn install_handlers() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;

    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ] {
        if !is_ignored(signal) {
            flag::register_usize(signal, Arc::clone(&STATE.caught), signal as usize)?;
            flag::register(signal, Arc::clone(&STATE.stopping))?;
            flag::register_conditional_default(signal, Arc::clone(&STATE.deadly))?;
        }
    }
    Ok(())
}

/// As `nohup` leaves HUP, and a shell leaves INT for a job in the background.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
