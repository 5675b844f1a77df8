//! Finds the real Node.js, and something that turns TypeScript into JavaScript.

use std::path::{Path, PathBuf};

use crate::judge::error::Result;
use crate::judge::languages::toolchain::{Probe, Toolchain, first_working};

const FACTS: &str = "[process.execPath, process.version, module.constructor.builtinModules.join(' '), \
    ...module.constructor.globalPaths].join('\\n')";

pub fn node(probe: &Probe) -> Result<Toolchain> {
    probe.locate("node")?;
    probe.write("probe.cjs", &format!("console.log({FACTS})"))?;
    let (facts, _) = probe.run(&["node", "probe.cjs"])?;
    let mut lines = facts.lines();
    let [program, version, modules] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let mut toolchain = Toolchain::new("Node.js", Path::new(program), version);
    toolchain.runtime = program.into();
    // Node will not start if it cannot read these settings, and each build keeps them elsewhere.
    toolchain
        .environment
        .push(("OPENSSL_CONF", "/dev/null".into()));
    toolchain.modules = modules.split(' ').map(String::from).collect();
    toolchain.packages = lines.map(PathBuf::from).collect();
    toolchain.packages.retain(|folder| folder.is_dir());
    for folder in toolchain.packages.clone() {
        toolchain.add_read(folder);
    }
    Ok(toolchain)
}

pub fn typescript(probe: &Probe) -> Result<Toolchain> {
    let node = node(probe)?;
    first_working(["tsc", "tsx", "node"], |name| {
        let mut toolchain = node.clone();
        if name == "node" {
            probe.run(&[name, "--experimental-strip-types", "--eval", "0"])?;
            return Ok(toolchain);
        }
        let found = probe.locate(name)?;
        // A version manager's launcher stands for the script that npm put beside Node.
        let scripts = [found, Path::new(&node.program).with_file_name(name)];
        let scripts: Vec<PathBuf> = scripts.iter().flat_map(|it| it.canonicalize()).collect();
        let in_package = scripts
            .iter()
            .find(|script| packages_around(script).is_some());
        let Some(script) = in_package.or(scripts.first()) else {
            return Ok(toolchain);
        };
        toolchain.add_read(packages_around(script).unwrap_or(script));
        (toolchain.name, toolchain.program) = (name, script.to_string_lossy().into_owned());
        match name {
            "tsc" => probe.run_confined(&toolchain, &[&toolchain.program, "--version"])?,
            _ => probe.run(&[name, "--version"])?,
        };
        Ok(toolchain)
    })
}

fn packages_around(script: &Path) -> Option<&Path> {
    let folders = script.ancestors();
    folders.filter(|it| it.ends_with("node_modules")).last()
}
