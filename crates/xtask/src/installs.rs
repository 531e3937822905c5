//! Proves each way of installing Sloshbox in an empty folder.

use crate::modules::{FULL, Modules};
use crate::{install, npm};
use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

/// What `tests/installs/use.ts` must print: the 4:9:3 rule, ten cycles of a supply of 7, and the
/// 80 tiles of water in the example for games.
const USED: &str = "0 4 9 3 0 / 70 / 80000 true";

pub fn prove(sh: &Shell, only: Option<&str>) -> Result<()> {
    type Proof = fn(&Shell, &Path) -> Result<()>;
    let proofs: [(&str, Proof); 4] =
        [("git", from_git), ("package", from_packages), ("game", in_a_game), ("npm", from_npm)];
    ensure!(
        proofs.iter().any(|proof| only.is_none_or(|only| only == proof.0)),
        "there is no such install"
    );
    for (name, proof) in proofs.into_iter().filter(|proof| only.is_none_or(|only| only == proof.0))
    {
        proof(sh, sh.create_temp_dir()?.path())?;
        println!("The install \"{name}\" works.");
    }
    Ok(())
}

fn runs_every_scene(sh: &Shell, folder: &Path) -> Result<()> {
    let sloshbox = folder.join("bin/sloshbox");
    let _inside = sh.push_dir(folder);
    ensure!(
        cmd!(sh, "{sloshbox} history scene:4-9-3 --ticks 1 --format csv")
            .read()?
            .contains("1,0,4,9,3,0")
    );
    for name in
        cmd!(sh, "{sloshbox} scenes").read()?.lines().filter_map(|line| line.split(' ').next())
    {
        ensure!(
            cmd!(sh, "{sloshbox} run scene:{name} --ticks 5 --format json")
                .read()?
                .contains("\"balanced\":true"),
            "{name}"
        );
    }
    Ok(())
}

/// Of the last commit.
fn from_git(sh: &Shell, folder: &Path) -> Result<()> {
    let (address, _inside) =
        (format!("file://{}", sh.current_dir().canonicalize()?.display()), sh.push_dir(folder));
    cmd!(sh, "cargo install --locked --git {address} sloshbox-cli --root .").run()?;
    runs_every_scene(sh, folder)
}

/// Unpacks every crate's package in `folder`, and has cargo take them in place of the registry's.
fn unpack_crates(sh: &Shell, folder: &Path) -> Result<()> {
    let packages = folder.join("packed");
    cmd!(sh, "cargo package --quiet --workspace --exclude xtask --exclude sloshbox-wasm --exclude sloshbox-testing --no-verify --allow-dirty --target-dir {packages}").run()?;
    let mut patches = "[patch.crates-io]\n".to_owned();
    for file in sh
        .read_dir(packages.join("package"))?
        .iter()
        .filter(|it| it.extension().is_some_and(|end| end == "crate"))
    {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.rsplit_once('-').map_or("", |parts| parts.0);
        let unpacked = sh.create_dir(folder.join(name))?;
        cmd!(sh, "tar -xzf {file} -C {unpacked} --strip-components=1").quiet().run()?;
        patches += &if name == "sloshbox-cli" {
            String::new()
        } else {
            format!("{name}.path = \"{name}\"\n")
        };
    }
    Ok(sh.write_file(folder.join(".cargo/config.toml"), patches)?)
}

fn from_packages(sh: &Shell, folder: &Path) -> Result<()> {
    unpack_crates(sh, folder)?;
    let _inside = sh.push_dir(folder);
    cmd!(sh, "cargo install --path sloshbox-cli --root .").run()?;
    runs_every_scene(sh, folder)
}

/// Each model builds and runs with no other, unless it is made of others.
fn in_a_game(sh: &Shell, folder: &Path) -> Result<()> {
    let modules = Modules::find(sh)?;
    unpack_crates(sh, folder)?;
    let _inside = sh.push_dir(folder.join("game"));
    // The page's second module of ONI is no model of the library's.
    for model in modules.models.iter().filter(|name| !name.ends_with(FULL)) {
        let needs = format!(
            "sloshbox = {{ version = \"*\", default-features = false, features = [\"{model}\"] }}"
        );
        sh.write_file(
            "Cargo.toml",
            format!("[package]\nname = \"game\"\nedition = \"2024\"\n[dependencies]\n{needs}\n"),
        )?;
        sh.write_file(
            "src/main.rs",
            r#"fn main() {
                let model = std::env::args().nth(1).unwrap();
                let (own, others): (Vec<_>, Vec<_>) = sloshbox::gallery::list().into_iter().partition(|it| it.model == model);
                let mut timeline = sloshbox::Timeline::new(sloshbox::Scenario::read(format!("scene:{}", own[0].name)).unwrap());
                timeline.seek(10).unwrap();
                print!("{} {}", timeline.world().ledger().balanced, others.is_empty());
            }"#,
        )?;
        let expected = format!("true {}", !modules.made_of_others.contains(model));
        ensure!(cmd!(sh, "cargo run --quiet -- {model}").read()? == expected, "{model}");
    }
    Ok(())
}

fn from_npm(sh: &Shell, folder: &Path) -> Result<()> {
    install::browser(sh)?;
    let root = sh.current_dir();
    let package = npm::pack(sh)?;
    let npm = which::which("npm")?;
    let _inside = sh.push_dir(folder);
    sh.write_file("package.json", r#"{"type": "module"}"#)?;
    sh.write_file("index.html", r#"<script type="module" src="./use.ts"></script>"#)?;
    for file in ["use.ts", "game.ts"] {
        sh.copy_file(root.join("tests/installs").join(file), folder)?;
    }
    cmd!(sh, "{npm} install --silent {package}").run()?;
    cmd!(sh, "node {root}/node_modules/typescript/bin/tsc use.ts --strict --module nodenext --target es2022").run()?;
    ensure!(cmd!(sh, "node use.js").read()? == USED);
    for vite in ["vite@7", "vite@8"] {
        cmd!(sh, "{npm} install --silent {vite}").run()?;
        cmd!(sh, "node node_modules/vite/bin/vite.js build").run()?;
        for mode in ["built", "dev"] {
            let logged =
                cmd!(sh, "node {root}/tests/installs/in-browser.js {folder} {mode}").read()?;
            ensure!(logged == USED, "{vite}, {mode}: {logged}");
        }
    }
    Ok(())
}
