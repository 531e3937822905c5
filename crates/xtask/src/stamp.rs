//! Which files a module was built from, and when. All modules share one output of cargo's, so
//! cargo itself would link each again even if nothing had changed.

use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What bears on every module besides its sources, from the root of the workspace.
pub const SETTINGS: [&str; 4] =
    ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "package-lock.json"];

/// As a file, it is the recipe and then the sources, a line each. Its time is `began`.
pub struct Stamp {
    /// The compiler, and how it was used.
    pub recipe: String,
    pub sources: BTreeSet<PathBuf>,
    /// The start of the build, so that a change made during it is not missed.
    pub began: SystemTime,
}

impl Stamp {
    pub fn read(path: &Path) -> Option<Self> {
        let text = fs::read_to_string(path).ok()?;
        let mut lines = text.lines();
        Some(Self {
            recipe: lines.next()?.to_owned(),
            sources: lines.map(PathBuf::from).collect(),
            began: last_change(path)?,
        })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let mut file = File::create(path)?;
        writeln!(file, "{}", self.recipe)?;
        for source in &self.sources {
            writeln!(file, "{}", source.display())?;
        }
        Ok(file.set_modified(self.began)?)
    }

    pub fn is_fresh(&self, recipe: &str) -> bool {
        let is_older = |source: &PathBuf| last_change(source).is_some_and(|time| time < self.began);
        self.recipe == recipe && self.sources.iter().all(is_older)
    }
}

/// The workspace's files that went into one of cargo's outputs, with their crates' manifests.
pub fn sources_of(output: &Path, root: &Path) -> Result<BTreeSet<PathBuf>> {
    // Cargo writes them as a rule for `make`, where a blank inside a path has a backslash.
    let rule = fs::read_to_string(output.with_extension("d"))?.replace("\\ ", "\0");
    let (_, paths) = rule.split_once(": ").context("cargo lists no sources")?;
    let mut sources = BTreeSet::from(SETTINGS.map(|name| root.join(name)));
    for path in paths.split_whitespace() {
        let path = root.join(path.replace('\0', " "));
        let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
        sources.extend(manifests.find(|manifest| manifest.exists()));
        sources.insert(path);
    }
    Ok(sources)
}

/// Of a file, or of anything in a folder. `None` if it is not there.
pub fn last_change(path: &Path) -> Option<SystemTime> {
    let own = fs::metadata(path).ok()?.modified().ok()?;
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.filter_map(|entry| last_change(&entry.path())).chain([own]).max()
}
