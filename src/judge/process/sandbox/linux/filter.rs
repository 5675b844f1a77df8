//! The system calls that a child may make unasked. Every other one goes to the warden.
//!
//! It lists what is allowed, so a call that a later kernel adds is refused.

use std::collections::BTreeMap;
use std::mem::offset_of;

use libc::*;
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompFilter, SeccompRule};
use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, sock_filter};

/// They act on the caller alone, on what it has open, or on paths that Landlock rules on.
#[rustfmt::skip]
const FREE: &[c_long] = &[
    // Descriptors.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_flock,
    SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_copy_file_range, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt, SYS_setsockopt,
    // Paths.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_unlinkat, SYS_execve,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Its own threads, children and signals.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_exit,
    SYS_exit_group, SYS_wait4, SYS_waitid, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getitimer, SYS_setitimer,
    // Facts.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_uname,
    SYS_sysinfo, SYS_getrandom, SYS_getcpu, SYS_getpriority, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
];

/// The older forms of the same, which Arm never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const FREE_HERE: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_sendfile,
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_unlink, SYS_rmdir, SYS_rename,
    SYS_renameat, SYS_arch_prctl, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_getrlimit,
    SYS_setrlimit,
];

/// `renameat`, `sendfile`, `getrlimit` and `setrlimit`, which the libc crate does not name on Arm.
#[cfg(target_arch = "aarch64")]
const FREE_HERE: &[c_long] = &[38, 71, 163, 164];

/// How the kernel names this 64-bit, little-endian machine. A 32-bit call has other numbers.
const MACHINE: u32 = 0xc000_0000
    | match cfg!(target_arch = "x86_64") {
        true => EM_X86_64,
        false => EM_AARCH64,
    } as u32;

/// A new thread has all of these, so that `/proc` shows what it holds.
pub const THREAD: c_int = CLONE_THREAD | CLONE_FILES;

/// No new thread or process has any of these.
pub const ESCAPES: c_int = CLONE_NEWNS
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP
    | CLONE_PARENT;

/// A folder that its owner could not list or empty would hide files, and outlast the judging.
pub const OWNER: c_int = 0o700;

/// An argument's place, a mask, and what the masked argument must be.
type Test = (u8, c_int, c_int);

const ALL: c_int = -1;

/// Each further call with the tests that allow it. A call that stands twice has two ways to pass.
fn allowed(is_compiler: bool, has_warden: bool) -> Vec<(c_long, Vec<Test>)> {
    let mut calls = Vec::new();
    let mut allow = |call, tests: &[Test]| calls.push((call, tests.to_vec()));

    // Landlock before Linux 6.2 would let a file that is opened for reading be emptied.
    for (mask, flags) in [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)] {
        allow(SYS_openat, &[(2, mask, flags)]);
        #[cfg(target_arch = "x86_64")]
        allow(SYS_open, &[(1, mask, flags)]);
    }
    #[cfg(target_arch = "x86_64")]
    allow(SYS_creat, &[]);
    allow(SYS_renameat2, &[(4, RENAME_WHITEOUT as c_int, 0)]);
    allow(SYS_umask, &[(0, OWNER, 0)]);
    // Shared memory without a file can be kept out of the meter's sight.
    allow(SYS_mmap, &[(3, MAP_SHARED, 0)]);
    allow(SYS_mmap, &[(3, MAP_ANONYMOUS, 0)]);
    allow(SYS_prlimit64, &[(0, ALL, 0)]);
    // Commands 0 to 7 copy, flag and lock. The next ones would send signals to any process.
    allow(SYS_fcntl, &[(1, !7, 0)]);
    for command in [F_DUPFD_CLOEXEC, F_GETPIPE_SZ] {
        allow(SYS_fcntl, &[(1, ALL, command)]);
    }
    for request in [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX] {
        allow(SYS_ioctl, &[(1, ALL, request as c_int)]);
    }
    for option in [PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_VMA] {
        allow(SYS_prctl, &[(0, ALL, option)]);
    }

    // Runtimes make such sockets for their own ends. Without `connect` or `bind` they reach nothing.
    for family in [AF_INET, AF_INET6] {
        allow(
            SYS_socket,
            &[(0, ALL, family), (1, 0xf, SOCK_STREAM), (2, ALL, 0)],
        );
    }
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        allow(SYS_socketpair, &[(0, ALL, AF_UNIX), (1, 0xf, kind)]);
    }
    allow(SYS_sendto, &[(3, MSG_FASTOPEN, 0)]);
    allow(SYS_sendmsg, &[(2, MSG_FASTOPEN, 0)]);

    if is_compiler {
        // Other modes reserve space past the limit on a file's size.
        allow(SYS_fallocate, &[(1, ALL, 0)]);
        // The meter counts these: a shell's fork can fail if a signal comes while it waits for us.
        allow(SYS_clone, &[(0, ESCAPES, 0)]);
        #[cfg(target_arch = "x86_64")]
        for call in [SYS_fork, SYS_vfork] {
            allow(call, &[]);
        }
    }
    if is_compiler || !has_warden {
        allow(SYS_mkdirat, &[(2, OWNER, OWNER)]);
        #[cfg(target_arch = "x86_64")]
        allow(SYS_mkdir, &[(1, OWNER, OWNER)]);
    }
    if !has_warden {
        allow(SYS_clone, &[(0, ESCAPES | THREAD, THREAD)]);
        // `abort` and Go's scheduler need them.
        allow(SYS_tgkill, &[]);
        allow(SYS_tkill, &[]);
    }
    calls
}

/// With no warden, what is not allowed fails as if the kernel did not have it.
pub fn build(is_compiler: bool, has_warden: bool) -> Result<BpfProgram, BackendError> {
    let condition = |&(place, mask, value): &Test| {
        let masked = SeccompCmpOp::MaskedEq((mask as u32).into());
        SeccompCondition::new(
            place,
            SeccompCmpArgLen::Dword,
            masked,
            (value as u32).into(),
        )
    };
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for (call, tests) in allowed(is_compiler, has_warden) {
        let ways = rules.entry(call).or_default();
        if !tests.is_empty() {
            ways.push(SeccompRule::new(
                tests.iter().map(condition).collect::<Result<_, _>>()?,
            )?);
        }
    }
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, refusal.clone(), SeccompAction::Allow, machine)?;
    let mut program = BpfProgram::try_from(filter)?;
    if has_warden {
        // The crate has no name for this action.
        let refusal = ((BPF_RET | BPF_K) as u16, u32::from(refusal));
        for step in program
            .iter_mut()
            .filter(|step| (step.code, step.k) == refusal)
        {
            step.k = SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok([free_calls(), program].concat())
}

/// Steps that allow the free calls, and go on past their own end with any other.
///
/// The kernel compiles the filter anew at every start. Runs of numbers take a fifth of the steps
/// that the crate would write for them.
fn free_calls() -> BpfProgram {
    let mut calls = [FREE, FREE_HERE].concat();
    calls.sort_unstable();
    let runs: Vec<&[c_long]> = calls.chunk_by(|call, next| call + 1 == *next).collect();
    let step = |code: u32, k: u32, jt: usize, jf: usize| {
        let [jt, jf] = [jt, jf].map(|skip| u8::try_from(skip).expect("a jump is short"));
        sock_filter {
            code: code as u16,
            jt,
            jf,
            k,
        }
    };
    let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0);
    let mut steps = vec![
        load(offset_of!(seccomp_data, arch)),
        step(BPF_JMP | BPF_JEQ, MACHINE, 0, 2 * runs.len() + 3),
        load(offset_of!(seccomp_data, nr)),
    ];
    for (index, run) in runs.iter().enumerate() {
        let to_allow = 2 * (runs.len() - index) - 1;
        steps.push(step(BPF_JMP | BPF_JGT, run[run.len() - 1] as u32, 1, 0));
        steps.push(step(
            BPF_JMP | BPF_JGE,
            run[0] as u32,
            to_allow,
            to_allow + 1,
        ));
    }
    steps.push(step(BPF_JMP | BPF_JA, 1, 0, 0));
    steps.push(step(BPF_RET, SECCOMP_RET_ALLOW, 0, 0));
    steps
}

#[test]
fn the_runs_allow_exactly_the_free_calls() {
    let steps = free_calls();
    let allows = |machine: u32, call: u32| {
        let (mut at, mut loaded) = (0, 0);
        while let Some(step) = steps.get(at) {
            let jump = |taken| usize::from(if taken { step.jt } else { step.jf });
            at += 1 + match u32::from(step.code) {
                BPF_RET => return true,
                code if code == BPF_JMP | BPF_JEQ => jump(loaded == step.k),
                code if code == BPF_JMP | BPF_JGT => jump(loaded > step.k),
                code if code == BPF_JMP | BPF_JGE => jump(loaded >= step.k),
                code if code == BPF_JMP | BPF_JA => step.k as usize,
                _ => {
                    loaded = if step.k == 0 { call } else { machine };
                    0
                }
            };
        }
        assert_eq!(at, steps.len());
        false
    };
    let free = [FREE, FREE_HERE].concat();
    for call in (0..1000).chain([1 << 30, u32::MAX]) {
        assert_eq!(allows(MACHINE, call), free.contains(&call.into()), "{call}");
        assert!(!allows(MACHINE + 1, call));
    }
}
