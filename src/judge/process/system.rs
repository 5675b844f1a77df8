//! The two system calls that have no safe wrapper on both Linux and macOS.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Room for a table on the stack; runaway recursion still ends as a crash, not as a memory verdict.
const STACK_BYTES: u64 = 60 << 20;

/// Makes a named pipe and opens both of its ends, so that the child's own open never waits.
pub fn named_pipe(path: &Path) -> io::Result<File> {
    let name = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `name` is a NUL-terminated string that outlives the call.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    File::options()
        .read(true)
        .write(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
}

/// Gives the child a process group of its own, a deep stack, no core files, and a largest file.
pub fn confine(command: &mut Command, file_bytes: u64) {
    let limits = [
        (Resource::Core, 0),
        (Resource::Stack, STACK_BYTES),
        (Resource::Fsize, file_bytes),
    ]
    .map(|(resource, wanted)| {
        let maximum = getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
        (resource, Rlimit { current, maximum })
    });
    let before_exec = move || {
        for (resource, limit) in limits {
            // A system that refuses one of these can still judge.
            let _ = setrlimit(resource, limit);
        }
        // Even a judge that is killed outright takes its child along.
        #[cfg(target_os = "linux")]
        let _ =
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
        Ok(())
    };
    command.process_group(0);
    // SAFETY: the closure only makes system calls; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(before_exec) };
}
