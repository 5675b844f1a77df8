//! Ctrl-C and its kin, held back until the work has cleaned up.
#![cfg(unix)]

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use dungeon_game::judge::{self, Cancel};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::flag;

use crate::failure::Failure;

/// Runs `work`, which a signal cancels. Once it has returned, dies of the signal if one came.
pub fn guarded<T>(work: impl FnOnce(&Cancel) -> T) -> Result<T, Failure> {
    let (caught, stop) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)
            .and_then(|_| flag::register(signal, Arc::clone(&stop)))
            .map_err(|error| Failure::machine(format!("cannot catch signals: {error}")))?;
    }
    judge::adopt_strays();
    let result = work(&Cancel::on(stop));
    judge::end_strays();
    match caught.load(Ordering::Relaxed) {
        0 => Ok(result),
        signal => {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
            std::process::exit(128 + signal as i32)
        }
    }
}
