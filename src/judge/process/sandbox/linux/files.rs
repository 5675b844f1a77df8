//! Which files a child may read and write, as a Landlock ruleset.

use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr};
use landlock::{RulesetError, make_bitflags, path_beneath_rules};

use super::Scope;

/// The newest version whose rights the toolchains were tried with. An older kernel uses what it has.
const TRIED: ABI = ABI::V6;

/// Each child adds a rule for its own part of /proc, so a ruleset grows with use.
const MOST_USES: usize = 32;

/// Under each of `/`, `/usr` and `/usr/local`. Not `src`, where containers keep people's work.
const PROGRAM_FOLDERS: [&str; 7] = [
    "bin", "lib", "lib32", "lib64", "libexec", "include", "share",
];

const SYSTEM_PATHS: [&str; 17] = [
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    // Runtimes size their heaps and thread pools by these.
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/cgroups",
    "/proc/sys/vm",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/sys/fs/cgroup/cpu.max",
    "/sys/fs/cgroup/memory.max",
];

/// Distributions keep parts of toolchains under names that hold a version or a target.
const NAME_STARTS: [(&str, &[&str]); 2] = [
    (
        "/etc",
        &["java", "python", "clang", "ld-musl", "ld.so.conf"],
    ),
    ("/usr", &[std::env::consts::ARCH]),
];

/// What every child may read, of what this machine has.
fn system_paths() -> Vec<PathBuf> {
    let mut paths = SYSTEM_PATHS.map(PathBuf::from).to_vec();
    for prefix in ["/", "/usr", "/usr/local"].map(PathBuf::from) {
        paths.extend(PROGRAM_FOLDERS.map(|name| prefix.join(name)));
    }
    for (folder, starts) in NAME_STARTS {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if starts.iter().any(|start| name.starts_with(start)) {
                paths.push(entry.path());
            }
        }
    }
    paths.retain(|path| path.exists());
    paths
}

/// Makes rulesets, and keeps the last, since a program is started once for each grid.
#[derive(Debug)]
pub struct Rulesets {
    system_paths: Vec<PathBuf>,
    last: Mutex<Option<Made>>,
}

#[derive(Debug)]
struct Made {
    folder: PathBuf,
    reads: Vec<PathBuf>,
    ruleset: Arc<OwnedFd>,
    uses: usize,
}

impl Rulesets {
    pub fn new() -> Self {
        Self {
            system_paths: system_paths(),
            last: Mutex::default(),
        }
    }

    pub fn get(&self, scope: Scope) -> io::Result<Arc<OwnedFd>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(made) = last.as_mut()
            && (&*made.folder, &*made.reads) == (scope.folder, scope.reads)
            && made.uses < MOST_USES
        {
            made.uses += 1;
            return Ok(Arc::clone(&made.ruleset));
        }
        let built = build(&self.system_paths, scope).map_err(io::Error::other)?;
        let ruleset =
            Arc::new(built.ok_or_else(|| io::Error::other("Landlock has stopped working"))?);
        *last = Some(Made {
            folder: scope.folder.to_owned(),
            reads: scope.reads.to_owned(),
            ruleset: Arc::clone(&ruleset),
            uses: 1,
        });
        Ok(ruleset)
    }
}

fn build(system_paths: &[PathBuf], scope: Scope) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(TRIED);
    let write = make_bitflags!(AccessFs::{WriteFile | Truncate});
    // Plain files and folders only: the judge must meet no link to follow and no pipe to wait on.
    let arrange = make_bitflags!(AccessFs::{MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(TRIED))?
        .handle_access(AccessNet::from_all(TRIED))?
        .scope(landlock::Scope::from_all(TRIED))?
        .create()?
        .add_rules(path_beneath_rules(system_paths, read))?
        .add_rules(path_beneath_rules(scope.reads, read))?
        .add_rules(path_beneath_rules(["/dev/null"], read | write))?
        .add_rules(path_beneath_rules([scope.folder], read | write | arrange))?;
    Ok(ruleset.into())
}
