//! Finds Go, and compiles the usual standard packages ahead.
//!
//! Only the probe writes in the shared build cache. In the sandbox, a solution's build reads it,
//! and does without storing its own results.

use std::path::Path;

use super::PACKAGES;
use crate::judge::error::Result;
use crate::judge::languages::toolchain::{Probe, Toolchain};

/// The user's own settings are for their own modules, and nothing is to be fetched.
const SETTINGS: [(&str, &str); 8] = [
    ("GOENV", "off"),
    ("GOTOOLCHAIN", "local"),
    ("GOFLAGS", ""),
    ("GO111MODULE", "off"),
    ("GOWORK", "off"),
    ("GOPROXY", "off"),
    ("CGO_ENABLED", "0"),
    // Go would give up if it could not add to its index of packages.
    ("GODEBUG", "goindex=0"),
];

pub fn find(probe: &Probe) -> Result<Toolchain> {
    let launcher = probe.locate("go")?;
    let mut settings = SETTINGS.map(|(name, value)| (name, value.into())).to_vec();
    let (facts, _) = probe.run_with(&["go", "env", "GOROOT", "GOVERSION"], &settings)?;
    let (root, version) = facts.split_once('\n').unwrap_or_default();
    let own = Some(Path::new(root).join("bin/go")).filter(|own| own.is_file());
    let mut toolchain = Toolchain::new("Go", &own.unwrap_or(launcher), version);
    for part in ["", "src", "pkg"] {
        toolchain.add_read(Path::new(root).join(part));
    }
    let standard = std::fs::read_dir(Path::new(root).join("src"));
    let standard = standard.into_iter().flatten().flatten();
    toolchain.modules = standard
        .flat_map(|it| it.file_name().into_string())
        .collect();
    // A package that only a newer Go has is still one of its own.
    toolchain.modules.extend(PACKAGES.map(String::from));
    settings.push(("GOROOT", root.into()));
    if let Some(cache) = probe.cache.folder("go") {
        settings.push(("GOCACHE", cache.to_string_lossy().into_owned()));
        let mut command = vec![&*toolchain.program, "build", "reflect", "runtime/debug"];
        let exists = |package: &&str| Path::new(root).join("src").join(package).is_dir();
        command.extend(PACKAGES.into_iter().filter(exists));
        let native = [("GOOS", String::new()), ("GOARCH", String::new())];
        probe.run_with(&command, &[&settings[..], &native].concat())?;
        toolchain.add_read(cache);
    }
    toolchain.environment.extend(settings);
    Ok(toolchain)
}
