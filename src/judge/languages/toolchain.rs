//! Finds the user's toolchains by running them: a launcher can exist with no compiler behind it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::Language;
use crate::judge::error::{Cause, Error, Result};
use crate::judge::process::{Event, Launch, Role, Supervisor, run_tool, scratch_folder};

/// The first probe of the toolchain that was found, and what it printed.
#[derive(Clone, Debug)]
pub struct Toolchain {
    pub probe: &'static [&'static str],
    pub output: String,
}

impl Toolchain {
    pub fn program(&self) -> &'static str {
        self.probe[0]
    }
}

/// Probes each language once.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<&'static str, Result<Toolchain>>>);

impl Toolchains {
    pub fn find(&self, language: &Language, supervisor: &Supervisor) -> Result<Toolchain> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known.get(language.name) {
            return found.clone();
        }
        let found = search(language, supervisor);
        // One judging's cancellation says nothing to the next.
        supervisor.cancel.check()?;
        known.insert(language.name, found.clone());
        found
    }
}

fn search(language: &Language, supervisor: &Supervisor) -> Result<Toolchain> {
    let folder = scratch_folder()?;
    std::fs::write(folder.path().join("probe.c"), include_str!("c/probe.c"))
        .map_err(|error| Error::cannot("write a scratch file", error))?;
    let mut faults: Vec<String> = Vec::new();
    for probes in language.probes {
        match try_probes(supervisor, folder.path(), probes)? {
            Ok(toolchain) => return Ok(toolchain),
            Err(fault) if !faults.contains(&fault) => faults.push(fault),
            Err(_) => {}
        }
    }
    let message = format!(
        "no working {} toolchain: {}",
        language.title,
        faults.join("; ")
    );
    Err(Error::new(Cause::Machine, message).help(language.how_to_install))
}

fn try_probes(
    supervisor: &Supervisor,
    folder: &Path,
    probes: &[&'static [&'static str]],
) -> Result<std::result::Result<Toolchain, String>> {
    let mut outputs = Vec::new();
    for probe in probes {
        let fault = match run_tool(&Launch::new(supervisor, Role::Probe, folder, probe))? {
            Ok((Event::Exited(status), prints)) if status.success() => {
                outputs.push(prints.stdout.trim().to_owned());
                continue;
            }
            Ok((_, prints)) => match prints.stderr.lines().next() {
                Some(complaint) => format!("fails ({complaint})"),
                None => "fails".to_owned(),
            },
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                "is not on the PATH".into()
            }
            Err(error) => format!("does not start ({error})"),
        };
        return Ok(Err(format!("`{}` {fault}", probe[0])));
    }
    Ok(Ok(Toolchain {
        probe: probes[0],
        output: outputs.swap_remove(0),
    }))
}
