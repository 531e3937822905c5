//! Every check. Most of the time goes to compiling, so the work is laid out to leave no core idle.

use crate::{build, install, npm};
use anyhow::Result;
use std::thread::{self, ScopedJoinHandle};
use xshell::{Cmd, Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    install::rust_linters(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "node node_modules/@biomejs/biome/bin/biome ci --error-on-warnings").run()?;
    thread::scope(|scope| {
        let native_shell = sh.clone();
        let native = scope.spawn(move || test_natively(&native_shell));
        let browser_shell = sh.clone();
        let browsers = scope.spawn(move || {
            install::browser(&browser_shell)?;
            install::firefox(&browser_shell)?;
            Ok(browser_shell)
        });

        build::site(sh)?;
        npm::pack(sh)?;
        for project in [".", "www/src/offline"] {
            cmd!(sh, "node node_modules/typescript/bin/tsc --project {project}").run()?;
        }
        let browser_shell = finish(browsers)?;
        if native.is_finished() {
            finish(native)?;
            test_in_browsers(&browser_shell)
        } else {
            test_in_browsers(&browser_shell).and(finish(native))
        }
    })?;
    test_released_programs(sh)
}

fn finish<T>(thread: ScopedJoinHandle<Result<T>>) -> Result<T> {
    thread.join().expect("no task panics")
}

fn test_natively(sh: &Shell) -> Result<()> {
    spare_time_cargo(sh)
        .args(["clippy", "--locked", "--workspace", "--all-targets", "--all-features"])
        .args(["--", "-D", "warnings"])
        .run()?;
    Ok(spare_time_cargo(sh)
        .args(["test", "--locked", "--workspace"])
        .args(["--exclude", "xtask", "--exclude", "sloshbox-wasm"])
        .run()?)
}

/// The modules and the browsers are one long chain of steps, so the native work gives way to them.
fn spare_time_cargo(sh: &Shell) -> Cmd<'_> {
    let cargo = match which::which("nice") {
        Ok(nice) => cmd!(sh, "{nice} -n 19 cargo"),
        Err(_) => cmd!(sh, "cargo"),
    };
    // A model compiled in one piece takes a quarter less processor time, to build and to run.
    // A failed test names its line without debug information, which is slow to write and to link.
    cargo
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_PROFILE_DEV_CODEGEN_UNITS", "1")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
}

fn test_in_browsers(sh: &Shell) -> Result<()> {
    let firefox = sh.var("SLOSHBOX_FIREFOX").is_ok().then_some("--project=firefox");
    Ok(cmd!(sh, "node node_modules/@playwright/test/cli.js test --project=browser --project=released {firefox...}")
        .run()?)
}

/// Needs the modules, the npm package and the command line to have been built.
fn test_released_programs(sh: &Shell) -> Result<()> {
    let target = build::target_dir(sh);
    let programs = ["cli", "wasm", "npm", "second-release"]
        .map(|name| format!("tests/released/{name}.test.js"));
    Ok(cmd!(sh, "node --test --test-reporter=spec {programs...}")
        .env("SLOSHBOX", target.join("debug/sloshbox"))
        .env("SLOSHBOX_PACKAGE", target.join("npm"))
        .run()?)
}
