//! Serves the page as soon as its first module is built, and keeps all modules up to date.

use crate::build::{Builder, Finish};
use crate::stamp::{SETTINGS, last_change};
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use xshell::{Shell, cmd};

/// Between two looks at the sources.
const PAUSE: Duration = Duration::from_millis(300);

pub fn run(sh: &Shell, port: &str, wants_browser: bool) -> Result<()> {
    prepare(sh)?;
    let has_desktop = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| sh.var(name).is_ok());
    let open = (has_desktop && wants_browser).then_some("--open");
    let vite = cmd!(sh, "node node_modules/vite/bin/vite.js --bypass-lock --port {port} {open...}");
    // Vite ends when its input does, so it does not outlive this process.
    let mut server = Command::from(vite).stdin(Stdio::piped()).spawn()?;

    let mut dealt_with = None;
    loop {
        if let Some(status) = server.try_wait()? {
            ensure!(status.success(), "the server ended with {status}");
            return Ok(());
        }
        let latest = last_edit(sh);
        if latest == dealt_with {
            std::thread::sleep(PAUSE);
            continue;
        }
        match update_most_urgent(sh) {
            Ok(Progress::MoreToBuild) => continue,
            Ok(Progress::Done) => println!("Every module is up to date. Watching crates/."),
            Err(error) => eprintln!("{error:#}\nThe build goes on when a source changes."),
        }
        dealt_with = latest;
    }
}

/// Builds the first module. Each other one that is stale gets an empty file in its place, for
/// which the server holds the page's request until it is built.
fn prepare(sh: &Shell) -> Result<()> {
    let builder = Builder::new(sh, Finish::Quick)?;
    builder.remove_old_modules()?;
    for name in builder.stale_modules() {
        if name == builder.modules.first {
            builder.update(name)?;
        } else {
            builder.remove(name)?;
            sh.write_file(builder.folder.join(format!("{name}.js")), "")?;
        }
    }
    Ok(())
}

fn last_edit(sh: &Shell) -> Option<SystemTime> {
    let watched = SETTINGS.iter().chain(&["crates"]);
    watched.filter_map(|path| last_change(&sh.current_dir().join(path))).max()
}

enum Progress {
    MoreToBuild,
    Done,
}

/// Only one module, so that a new edit need not wait for all the others.
fn update_most_urgent(sh: &Shell) -> Result<Progress> {
    let builder = Builder::new(sh, Finish::Quick)?;
    // An edit is waiting to be seen in a module that was built before. The first load's comes
    // first, and a model's own has fewer sources than those that hold several models.
    let urgency = |name: &&str| {
        let sources = builder.stamp(name).map_or(usize::MAX, |stamp| stamp.sources.len());
        (*name != builder.modules.first, sources)
    };
    let Some(name) = builder.stale_modules().into_iter().min_by_key(urgency) else {
        return Ok(Progress::Done);
    };
    builder.update(name)?;
    Ok(Progress::MoreToBuild)
}
