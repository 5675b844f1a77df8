//! What a process group is using: from `/proc` on Linux, from `ps` elsewhere.

use std::time::Duration;

#[cfg(target_os = "linux")]
pub use from_proc::*;
#[cfg(not(target_os = "linux"))]
pub use {from_ps::of_group, without_proc::*};

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// Whether some thread is running, or waiting for a processor or the disk.
    pub busy: bool,
    pub stopped: bool,
    /// Its threads, or its processes where those cannot be seen.
    pub tasks: usize,
}

#[cfg(target_os = "linux")]
mod from_proc {
    use std::fs;
    use std::os::unix::fs::MetadataExt;
    use std::path::{Path, PathBuf};

    use rustix::param::{clock_ticks_per_second, page_size};
    use rustix::process::Pid;

    use super::{Duration, Usage};

    pub const SAMPLE_PERIOD: Duration = Duration::from_millis(50);
    pub const UNAVAILABLE: &str = "there is no /proc to read, so the memory limit is checked only \
        when a process ends, time is measured by the clock, and a compiler's processes are not counted";

    /// A `/proc` of another container would show the wrong processes.
    pub fn is_available() -> bool {
        let own = format!("{} ", std::process::id());
        fs::read("/proc/self/stat").is_ok_and(|stat| stat.starts_with(own.as_bytes()))
    }

    struct Stat {
        folder: PathBuf,
        state: char,
        group: i32,
        ticks: u64,
        pages: u64,
    }

    fn folder_of(process: Pid) -> PathBuf {
        format!("/proc/{}", process.as_raw_pid()).into()
    }

    fn read_stat(folder: PathBuf) -> Option<Stat> {
        folder.file_name()?.to_str()?.parse::<u32>().ok()?;
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The name, in brackets, may hold spaces and brackets of its own.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        Some(Stat {
            folder,
            state: fields[0].chars().next()?,
            group: number(2)? as i32,
            ticks: (11..=14).filter_map(number).sum(),
            pages: number(21)?,
        })
    }

    fn paths_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path())
    }

    /// `alone` says that the group has no process but its leader.
    pub fn of_group(group: Pid, alone: bool) -> Usage {
        // Asking for a process's group is far cheaper than reading about it.
        let is_member = |folder: &PathBuf| {
            let id = folder.file_name().and_then(|id| id.to_str()?.parse().ok());
            // SAFETY: the call takes a number and touches no memory.
            #[allow(unsafe_code)]
            id.is_some_and(|id| unsafe { libc::getpgid(id) } == group.as_raw_pid())
        };
        let candidates = match alone {
            true => vec![folder_of(group)],
            false => paths_in("/proc".into()).filter(is_member).collect(),
        };
        let stats = candidates.into_iter().filter_map(read_stat);
        let mut usage = Usage::default();
        for member in stats.filter(|stat| stat.group == group.as_raw_pid()) {
            usage.cpu += Duration::from_millis(member.ticks * 1000 / clock_ticks_per_second());
            // A process whose first thread has ended shows its memory only in the others.
            let mut pages = member.pages;
            for thread in paths_in(member.folder.join("task")).filter_map(read_stat) {
                pages = pages.max(thread.pages);
                usage.busy |= matches!(thread.state, 'R' | 'D');
                usage.stopped |= thread.state == 'T';
                usage.tasks += 1;
            }
            usage.resident_bytes += pages * page_size() as u64;
        }
        usage
    }

    fn status_field(process: Pid, name: &str) -> Option<u64> {
        let status = fs::read(folder_of(process).join("status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.split_whitespace().next()?.parse().ok()
    }

    pub fn peak_resident(process: Pid) -> u64 {
        match status_field(process, "VmHWM:") {
            Some(kib) => kib << 10,
            None => of_group(process, true).resident_bytes,
        }
    }

    pub fn threads(process: Pid) -> Option<usize> {
        status_field(process, "Threads:").map(|count| count as usize)
    }

    /// The size of the deleted files that it has open, and of those from `folder` that it has
    /// mapped, each of which is taken to be as large as a file may be.
    pub fn deleted_bytes(process: Pid, folder: &Path, file_bytes: u64) -> u64 {
        // Any thread shows them, even once the first has ended.
        let Some(thread) = paths_in(folder_of(process).join("task")).last() else {
            return 0;
        };
        let open = paths_in(thread.join("fd")).filter_map(|link| link.metadata().ok());
        let open = open.filter(|file| file.is_file() && file.nlink() == 0);
        let maps = fs::read(thread.join("maps")).unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let mapped = (String::from_utf8_lossy(&maps).lines())
            .filter(|line| line.ends_with(" (deleted)") && line.contains(&*name))
            .count();
        open.map(|file| file.len()).sum::<u64>() + file_bytes.saturating_mul(mapped as u64)
    }
}

#[cfg(not(target_os = "linux"))]
mod without_proc {
    use std::path::Path;

    use rustix::process::{Pid, getpgrp};

    use super::Duration;

    /// Starting `ps` is dear, so it is asked less often than `/proc`.
    pub const SAMPLE_PERIOD: Duration = Duration::from_millis(100);
    pub const UNAVAILABLE: &str = "`ps` does not work here, so the memory limit is checked only \
        when a process ends, and time is measured by the clock";

    pub fn is_available() -> bool {
        super::of_group(getpgrp(), false).tasks > 0
    }

    /// Only Linux keeps a live process's peak; elsewhere the samples must do.
    pub fn peak_resident(_process: Pid) -> u64 {
        0
    }

    pub fn deleted_bytes(_process: Pid, _folder: &Path, _file_bytes: u64) -> u64 {
        0
    }
}

#[cfg(any(test, not(target_os = "linux")))]
mod from_ps {
    use std::process::Command;

    use rustix::process::Pid;

    use super::{Duration, Usage};

    pub fn of_group(group: Pid, _alone: bool) -> Usage {
        let columns = ["pgid=", "rss=", "time=", "state="].map(|column| ["-o", column]);
        let listing = Command::new("ps").arg("-A").args(columns.concat()).output();
        let listing = listing.map(|done| done.stdout).unwrap_or_default();
        sum(&String::from_utf8_lossy(&listing), group.as_raw_pid())
    }

    fn sum(listing: &str, group: i32) -> Usage {
        let mut usage = Usage::default();
        for line in listing.lines() {
            let fields: Vec<&str> = line.split_whitespace().collect();
            if let [pgid, kib, time, state] = fields[..]
                && pgid.parse() == Ok(group)
            {
                let parts = time.split(':').filter_map(|part| part.parse::<f64>().ok());
                let seconds = parts.fold(0.0, |seconds, part| seconds * 60.0 + part);
                usage.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
                usage.resident_bytes += kib.parse::<u64>().unwrap_or(0) << 10;
                usage.busy |= state.starts_with(['R', 'U', 'D']);
                usage.stopped |= state.starts_with('T');
                usage.tasks += 1;
            }
        }
        usage
    }

    #[test]
    fn a_listing_is_summed_over_one_group() {
        let usage = sum(
            "  7 1024 1:02.50 S\n 8 99 0:09.00 R\n 7 2048 0:00.25 R+\n",
            7,
        );
        assert_eq!(usage.cpu, Duration::from_millis(62_750));
        assert_eq!((usage.resident_bytes, usage.busy), (3 << 20, true));
    }

    #[test]
    fn the_real_ps_sees_this_process() {
        assert!(of_group(rustix::process::getpgrp(), false).resident_bytes > 0);
    }
}
