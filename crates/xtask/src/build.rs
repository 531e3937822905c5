use crate::install;
use anyhow::Result;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";

/// The features of `crates/wasm` that are built as modules. The first is the page's first load.
const MODULES: [&str; 10] = [
    "oni",
    "sand",
    "pressure",
    "flip",
    "compare",
    "tanks",
    "particles",
    "voxels",
    "tools",
    "publish",
];

#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Finish {
    Quick,
    Shipped,
}

pub fn target_dir(sh: &Shell) -> PathBuf {
    sh.current_dir().join(sh.var("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn site(sh: &Shell) -> Result<()> {
    wasm(sh, Finish::Shipped, &[])?;
    Ok(cmd!(sh, "node node_modules/vite/bin/vite.js build").run()?)
}

/// Builds the modules that are named, or all.
pub fn wasm(sh: &Shell, finish: Finish, names: &[String]) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    (cmd!(sh, "rustc --version").read()?, finish).hash(&mut hasher);
    for source in ["crates", "Cargo.toml", "Cargo.lock", ".cargo", "package-lock.json"] {
        hash_tree(sh, source.as_ref(), &mut hasher)?;
    }
    let is_wanted = |name: &&str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let (stamp, folder) = (hasher.finish().to_string(), sh.current_dir().join("www/generated"));
    for name in MODULES.into_iter().filter(is_wanted) {
        // The modules share one output, so cargo would link each again even if nothing had changed.
        let stamp_file = folder.join(format!("{name}.stamp"));
        if !sh.read_file(&stamp_file).is_ok_and(|old| old == stamp) {
            module(sh, name, finish, &folder)?;
            sh.write_file(stamp_file, &stamp)?;
        }
    }
    Ok(())
}

/// What no module holds is left out.
fn hash_tree(sh: &Shell, path: &Path, hasher: &mut DefaultHasher) -> Result<()> {
    if !sh.current_dir().join(path).is_dir() {
        sh.read_binary_file(path)?.hash(hasher);
    } else if !["tests", "examples", "cli", "xtask"].iter().any(|name| path.ends_with(name)) {
        sh.read_dir(path)?.iter().try_for_each(|entry| hash_tree(sh, entry, hasher))?;
    }
    Ok(())
}

/// Builds one feature into `{name}.js` in `folder`, with its wasm and its types beside it.
pub fn module(sh: &Shell, name: &str, finish: Finish, folder: &Path) -> Result<()> {
    install::rust_target(sh, TARGET)?;
    // Panics name their files, and a module must not tell of the machine that built it.
    let home = sh
        .var("CARGO_HOME")
        .map(PathBuf::from)
        .unwrap_or(std::env::home_dir().unwrap_or_default().join(".cargo"));
    let libraries = sh.read_dir(home.join("registry/src")).unwrap_or_default();
    let flags: Vec<_> =
        libraries.iter().map(|path| format!("--remap-path-prefix={}=", path.display())).collect();
    let flags = format!("target.{TARGET}.rustflags={flags:?}");
    cmd!(sh, "cargo build --locked --package sloshbox-wasm --no-default-features --features {name} --profile web --target {TARGET} --config {flags}").run()?;
    let built = target_dir(sh).join(TARGET).join("web/sloshbox_wasm.wasm");

    // As a library, wasm-bindgen always has the lockfile's version and needs no download.
    Bindgen::new()
        .input_path(&built)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .remove_name_section(finish == Finish::Shipped)
        .omit_default_module_path(false)
        .generate(folder)?;
    // The pass is slow, and matters only for the first load.
    if finish == Finish::Shipped && name == MODULES[0] {
        let wasm = folder.join(format!("{name}_bg.wasm"));
        cmd!(sh, "node node_modules/binaryen/bin/wasm-opt -Oz --low-memory-unused --zero-filled-memory --strip-debug --strip-producers {wasm} -o {wasm}").run()?;
    }
    Ok(())
}
