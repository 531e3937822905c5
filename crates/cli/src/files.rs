//! `picture` and `workbook`.

use crate::arguments::tick;
use crate::source::Source;
use crate::{tell, with_progress};
use sloshbox::{ask, publish};
use sloshbox_kit::{Precision, Problem, Result, refuse};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Picture {
    /// The file to write: a .png of one tick, or an animated .gif
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The tick to show, or the animation's last [default: the scenario's own; for a GIF, at least 20]
    #[arg(long, value_name = "N", value_parser = tick)]
    tick: Option<u32>,
    /// The animation's first tick
    #[arg(long, value_name = "N", value_parser = tick, default_value_t = 0)]
    from: u32,
    /// [default: the title]
    #[arg(long)]
    caption: Option<String>,
    /// Show only these tiles: X,Y,WIDTH,HEIGHT
    #[arg(long, value_name = "AREA")]
    tiles: Option<String>,
    /// For oni: level, mass, flow, element or strain; with heat also temperature or heat
    #[arg(long)]
    overlay: Option<String>,
    #[arg(long)]
    dark: bool,
    /// Show masses in full, not as the game does
    #[arg(long)]
    full: bool,
}

impl Picture {
    pub fn write(self, source: &Source) -> Result<String> {
        source.refuse_as_output(&self.out)?;
        let scenario = &source.read()?;
        let mut look = publish::Look::default();
        look.caption = self.caption.unwrap_or_default();
        look.overlay = self.overlay.unwrap_or_default();
        look.dark = self.dark;
        look.precision = if self.full { Precision::Full } else { Precision::Game };
        look.tiles =
            self.tiles.map(|text| ask::read_tiles(&text, scenario.start().area())).transpose()?;
        let bytes = match self
            .out
            .extension()
            .and_then(|end| end.to_str())
            .map(str::to_ascii_lowercase)
            .as_deref()
        {
            Some("png") => {
                if self.from > 0 {
                    tell(
                        "note: --from is for a GIF, and was ignored. --tick chooses a PNG's tick.",
                    );
                }
                publish::png(scenario, self.tick.unwrap_or(scenario.tick()), &look)?
            }
            Some("gif") => {
                let to = self.tick.unwrap_or(scenario.tick().max(self.from.saturating_add(20)));
                with_progress(|progress| publish::gif(scenario, self.from, to, &look, progress))?
            }
            _ => refuse!("--out must end in .png or .gif"),
        };
        save(&self.out, &bytes)
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<String> {
    std::fs::write(path, bytes)
        .map_err(|error| Problem::new(error.to_string()).at(&path.to_string_lossy()))?;
    Ok(format!("Wrote {}\n", path.display()))
}
