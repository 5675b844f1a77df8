//! What a process group is using: from `/proc` on Linux, from `ps` elsewhere.

use std::time::Duration;

#[cfg(target_os = "linux")]
pub use from_proc::{SAMPLE_PERIOD, adopted_children, of_group, peak_resident};
#[cfg(not(target_os = "linux"))]
pub use from_ps::of_group;

/// Starting `ps` is dear, so it is asked less often than `/proc`.
#[cfg(not(target_os = "linux"))]
pub const SAMPLE_PERIOD: Duration = Duration::from_millis(100);

/// Only Linux keeps a live process's peak; elsewhere the samples must do.
#[cfg(not(target_os = "linux"))]
pub fn peak_resident(_process: rustix::process::Pid) -> u64 {
    0
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// Whether some thread is running, or waiting for a processor or the disk.
    pub busy: bool,
}

#[cfg(target_os = "linux")]
mod from_proc {
    use std::fs;
    use std::path::Path;

    use rustix::param::{clock_ticks_per_second, page_size};
    use rustix::process::{Pid, getpgrp, getpid};

    use super::{Duration, Usage};

    pub const SAMPLE_PERIOD: Duration = Duration::from_millis(50);

    struct Stat {
        id: i32,
        busy: bool,
        parent: i32,
        group: i32,
        ticks: u64,
        pages: u64,
    }

    fn read_stat(folder: &Path) -> Option<Stat> {
        let id = folder.file_name()?.to_str()?.parse().ok()?;
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The name, in brackets, may hold spaces and brackets of its own.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        Some(Stat {
            id,
            busy: matches!(fields[0], "R" | "D"),
            parent: number(1)? as i32,
            group: number(2)? as i32,
            ticks: (11..=14).filter_map(number).sum(),
            pages: number(21)?,
        })
    }

    fn stats_in(folder: String) -> impl Iterator<Item = Stat> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| read_stat(&entry.path()))
    }

    pub fn of_group(group: Pid) -> Usage {
        let mut usage = Usage::default();
        for member in stats_in("/proc".into()).filter(|stat| stat.group == group.as_raw_pid()) {
            usage.cpu += Duration::from_millis(member.ticks * 1000 / clock_ticks_per_second());
            usage.resident_bytes += member.pages * page_size() as u64;
            usage.busy |= stats_in(format!("/proc/{}/task", member.id)).any(|thread| thread.busy);
        }
        usage
    }

    pub fn peak_resident(process: Pid) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", process.as_raw_pid()));
        let kib = status.ok().and_then(|status| {
            let (_, after) = status.split_once("VmHWM:")?;
            after.split_whitespace().next()?.parse::<u64>().ok()
        });
        kib.unwrap_or(0) << 10
    }

    /// Our children, but for those in our own group, which the shell left us when it ran `exec`.
    pub fn adopted_children() -> Vec<Pid> {
        let (judge, own_group) = (getpid().as_raw_pid(), getpgrp().as_raw_pid());
        stats_in("/proc".into())
            .filter(|stat| stat.parent == judge && stat.group != own_group)
            .filter_map(|stat| Pid::from_raw(stat.id))
            .collect()
    }
}

#[cfg(any(test, not(target_os = "linux")))]
mod from_ps {
    use std::process::Command;

    use rustix::process::Pid;

    use super::{Duration, Usage};

    pub fn of_group(group: Pid) -> Usage {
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
        assert!(of_group(rustix::process::getpgrp()).resident_bytes > 0);
    }
}
