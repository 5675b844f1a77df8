//! The keeper: a small process between the judge and each child, which ends all that the child started.
//!
//! It is a fork of the judge, joined to it by a socket, and watches nothing else:
//!
//! | on the socket | the keeper |
//! |---|---|
//! | `BEAT` | lets the child run |
//! | silence, as after Ctrl-Z | stops the child, since nothing meters it |
//! | `END`, or the child exits | kills all that is left, and sends an `Ending` |
//! | the judge's end closes, as after KILL | kills all that is left, and removes the scratch folder |
//!
//! A fork of a program with threads may only make system calls, so nothing here allocates or locks.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::io;
use std::mem::zeroed;
use std::os::fd::RawFd;
use std::ptr::{null, null_mut};

use libc::pid_t;

pub const BEAT: u8 = b'.';
pub const END: u8 = b'!';

/// How long a child runs on after the last beat.
const PATIENCE: libc::timespec = libc::timespec {
    tv_sec: 0,
    tv_nsec: 160_000_000,
};

/// The keeper's socket takes the place of its stdin.
const JUDGE: RawFd = 0;

/// The child's wait status, its processor time in microseconds, and its peak bytes or 0.
pub type Ending = [u64; 3];

/// Forks. Returns in the child, which leads a new process group; the caller becomes its keeper.
///
/// Call it only between a fork and an exec. The child's id is the first thing sent on `socket`.
pub fn split(socket: RawFd, scratch: Option<&CStr>) -> io::Result<()> {
    extern "C" fn wake(_: c_int) {}
    // SAFETY: every call is async-signal-safe, and every pointer is to a live local.
    unsafe {
        // The judge's handlers must not run here, and only KILL may end a keeper early.
        let (mut all, mut before) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, &mut before);
        let mut on_exit: libc::sigaction = zeroed();
        on_exit.sa_sigaction = wake as extern "C" fn(c_int) as usize;
        on_exit.sa_flags = libc::SA_NOCLDSTOP;
        libc::sigaction(libc::SIGCHLD, &on_exit, null_mut());
        let keeper = libc::getpid();
        #[cfg(target_os = "linux")]
        {
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            // Under another name, it survives a kill of the judge by name.
            let _ = rustix::thread::set_name(c"keeper");
        }
        // This pipe closes at the child's exec. Until then the judge is waiting and cannot beat,
        // so a child that was stopped sooner would never be woken.
        let mut started = [0; 2];
        if libc::pipe(started.as_mut_ptr()) != 0 {
            return Err(io::Error::last_os_error());
        }
        for end in started {
            libc::fcntl(end, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                libc::setpgid(0, 0);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                let id = libc::getpid().to_ne_bytes();
                if libc::getppid() != keeper || libc::write(socket, id.as_ptr().cast(), 4) != 4 {
                    libc::_exit(1);
                }
                libc::sigprocmask(libc::SIG_SETMASK, &before, null_mut());
                Ok(())
            }
            child => {
                libc::setpgid(child, child);
                libc::dup2(socket, JUDGE);
                libc::dup2(started[0], JUDGE + 1);
                close_from(JUDGE + 2);
                libc::read(JUDGE + 1, [0u8].as_mut_ptr().cast(), 1);
                keep(child, scratch)
            }
        }
    }
}

fn keep(child: pid_t, scratch: Option<&CStr>) -> ! {
    let judge_lives = watch(child);
    let ending = end_all(child);
    // SAFETY: the pointers are to live locals, and both lists end in a null.
    unsafe {
        let told =
            judge_lives && libc::write(JUDGE, ending.as_ptr().cast(), size_of::<Ending>()) > 0;
        if let Some(folder) = scratch.filter(|_| !told) {
            let words = [c"rm".as_ptr(), c"-rf".as_ptr(), folder.as_ptr(), null()];
            libc::execve(c"/bin/rm".as_ptr(), words.as_ptr(), [null()].as_ptr());
        }
        libc::_exit(0)
    }
}

/// Returns when it is time to end the child, and says whether the judge is still there.
fn watch(child: pid_t) -> bool {
    let mut stopped = false;
    // SAFETY: every pointer is to a live local, and zeroes are a valid set.
    unsafe {
        let mut but_exits = zeroed();
        libc::sigfillset(&mut but_exits);
        libc::sigdelset(&mut but_exits, libc::SIGCHLD);
        while exited(child) != Some(true) {
            let mut ready = zeroed();
            libc::FD_SET(JUDGE, &mut ready);
            let timeout = if stopped {
                null()
            } else {
                &PATIENCE as *const _
            };
            match libc::pselect(1, &mut ready, null_mut(), null_mut(), timeout, &but_exits) {
                0 => stopped = libc::kill(-child, libc::SIGSTOP) == 0,
                1 => {
                    let mut said = [BEAT; 64];
                    if libc::read(JUDGE, said.as_mut_ptr().cast(), said.len()) <= 0 {
                        return false;
                    }
                    if said.contains(&END) {
                        break;
                    }
                    if std::mem::take(&mut stopped) {
                        libc::kill(-child, libc::SIGCONT);
                    }
                }
                _ => {}
            }
        }
    }
    true
}

/// `None` if it is no child of ours. It is not reaped, so its id cannot pass to another process.
fn exited(process: pid_t) -> Option<bool> {
    let how = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: zeroes are a valid `siginfo_t`, which the call only fills in.
    unsafe {
        let mut found: libc::siginfo_t = zeroed();
        let failed = libc::waitid(libc::P_PID, process as libc::id_t, &mut found, how) != 0;
        let is_end = matches!(
            found.si_code,
            libc::CLD_EXITED | libc::CLD_KILLED | libc::CLD_DUMPED
        );
        (!failed).then_some(is_end)
    }
}

fn end_all(child: pid_t) -> Ending {
    let mut status = 0;
    // SAFETY: every pointer is to a live local, and zeroes are a valid `rusage`.
    let (used, own) = unsafe {
        let (mut used, mut own): (libc::rusage, libc::rusage) = (zeroed(), zeroed());
        libc::kill(-child, libc::SIGKILL);
        // The leader may have left its group.
        libc::kill(child, libc::SIGKILL);
        libc::wait4(child, &mut status, 0, &mut used);
        while libc::waitpid(-child, null_mut(), 0) > 0 {}
        #[cfg(target_os = "linux")]
        while libc::waitpid(-1, null_mut(), libc::WNOHANG) >= 0 && end_orphans() {}
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        (used, own)
    };
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let (peak, inherited) = (used.ru_maxrss as u64 * unit, own.ru_maxrss as u64 * unit);
    // The child began as a copy of the judge, so a peak near that size says nothing of the program.
    let peak = if peak > inherited + (4 << 20) {
        peak
    } else {
        0
    };
    let time = micros(used.ru_utime) + micros(used.ru_stime);
    [status as u64, time, peak]
}

/// Kills the processes that left the group and came to us as orphans. Says whether it found any.
#[cfg(target_os = "linux")]
fn end_orphans() -> bool {
    use rustix::fs::{Mode, OFlags, RawDir, open};
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    let Ok(processes) = open(c"/proc", OFlags::DIRECTORY, Mode::empty()) else {
        return false;
    };
    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let mut listing = RawDir::new(processes, &mut buffer);
    let mut found = false;
    while let Some(Ok(entry)) = listing.next() {
        let name = entry.file_name().to_str().unwrap_or_default();
        let id = name.parse().ok().filter(|&id| exited(id).is_some());
        if let Some(orphan) = id.and_then(Pid::from_raw)
            && kill_process(orphan, Signal::KILL).is_ok()
        {
            let _ = waitpid(Some(orphan), WaitOptions::empty());
            found = true;
        }
    }
    found
}

/// A keeper that held another child's pipes or socket would hide their closing.
fn close_from(first: RawFd) {
    // SAFETY: the keeper never returns to the code that owns these descriptors.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, c_int::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..descriptor_limit() {
            libc::close(descriptor);
        }
    }
}

/// Keeps from the program whatever the user's shell left open, beyond the three usual streams.
pub fn withhold_descriptors() {
    // SAFETY: this only sets a flag on descriptors, which takes effect at exec.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(
            libc::SYS_close_range,
            3,
            c_int::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        ) == 0
        {
            return;
        }
        for descriptor in 3..descriptor_limit() {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
    }
}

/// A number above every descriptor that is likely to be open.
fn descriptor_limit() -> RawFd {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    limit.unwrap_or(u64::MAX).min(1 << 14) as RawFd
}
