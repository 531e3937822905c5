use crate::tell;
use same_file::Handle;
use sloshbox::{LARGEST_INPUT, Scenario, gallery};
use sloshbox_kit::{Place, Problem, Result, refuse};
use std::io::Read;
use std::path::Path;

#[derive(clap::Args)]
pub struct Source {
    /// A scenario file, a share link or its token, scene:NAME, or - for standard input
    source: String,
    /// Run its drawing under another model: oni, sand, pressure, flip or compare
    #[arg(long)]
    model: Option<String>,
}

impl Source {
    pub fn read(&self) -> Result<Scenario> {
        let name = self.source.as_str();
        let scenario = if name == "-" || Path::new(name).exists() {
            let place = if name == "-" { "standard input" } else { name };
            read_bytes(name).and_then(Scenario::read).at(place)?
        } else {
            Scenario::read(name).map_err(|problem| {
                if looks_like_path(name) {
                    Problem::new("there is no such file").at(name)
                } else if gallery::list().iter().any(|scene| scene.name == name) {
                    Problem::new(format!("for the built-in scene, write scene:{name}"))
                } else {
                    problem
                }
            })?
        };
        let scenario = self
            .model
            .as_ref()
            .map_or(Ok(scenario.clone()), |id| scenario.with_model(id))
            .at("--model")?;
        scenario.notices().iter().for_each(|notice| tell(&format!("note: {notice}")));
        Ok(scenario)
    }

    pub fn is_standard_input(&self) -> bool {
        self.source == "-"
    }

    /// Refuses to write over the source, under whatever name, link or redirection.
    pub fn refuse_as_output(&self, out: &Path) -> Result<()> {
        // Opening a named pipe to compare it would wait for its other end.
        let of_file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let source = if self.is_standard_input() {
            Handle::stdin().ok()
        } else {
            of_file(Path::new(&self.source))
        };
        if source.is_some() && source == of_file(out) {
            refuse!("--out: {} is the source itself; choose another name", out.display());
        }
        Ok(())
    }
}

fn looks_like_path(name: &str) -> bool {
    let is_link = ["#", "%23", "://", "scene:", "{"].iter().any(|sign| name.contains(sign));
    !is_link
        && (name.contains('/') || Path::new(name).extension().is_some_and(|end| !end.is_empty()))
}

/// Reads a file or, for `-`, standard input. It stops one byte past the limit, which is enough
/// for the reader to refuse it.
pub fn read_bytes(name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = LARGEST_INPUT as u64 + 1;
    let read = match name {
        "-" => std::io::stdin().take(most).read_to_end(&mut bytes),
        path => std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    read.map_err(|error| Problem::new(error.to_string()))?;
    Ok(bytes)
}
