//! A command to start, and what it is allowed.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::Supervisor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The judge's own look at a toolchain. It sees nothing of a solution, and runs as the user.
    Probe,
    /// It reads a solution, and may start other programs.
    Compiler,
    Solution,
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub supervisor: Supervisor,
    pub role: Role,
    /// The scratch folder that it works in.
    pub folder: PathBuf,
    /// The program, where `./name` is in `folder`, and then its arguments.
    pub words: Vec<String>,
    pub environment: Vec<(&'static str, String)>,
    /// What it must read and run beside `folder` and the system's libraries: its toolchain.
    pub reads: Vec<PathBuf>,
}

impl Launch {
    pub fn new(
        supervisor: &Supervisor,
        role: Role,
        folder: &Path,
        words: &[impl AsRef<str>],
    ) -> Self {
        Self {
            supervisor: supervisor.clone(),
            role,
            folder: folder.to_owned(),
            words: words.iter().map(|word| word.as_ref().to_owned()).collect(),
            environment: Vec::new(),
            reads: Vec::new(),
        }
    }

    pub(super) fn command(&self) -> Command {
        let mut command = match self.words[0].strip_prefix("./") {
            Some(local) => Command::new(self.folder.join(local)),
            None => Command::new(&self.words[0]),
        };
        command.args(&self.words[1..]);
        command
            .current_dir(&self.folder)
            .env("TMPDIR", &self.folder);
        command.env("NO_COLOR", "1").env_remove("FORCE_COLOR");
        command.envs(self.environment.iter().cloned());
        command
    }
}
