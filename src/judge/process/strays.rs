//! Processes that solutions started outside their own groups.

/// Makes orphans our children, where `end_strays` can find them.
pub fn adopt_strays() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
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
