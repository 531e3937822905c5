//! `table` and `history`, and the formats that every table can take.

use sloshbox::export::{self, Format};
use sloshbox::{Scenario, Timeline, ask, history};
use sloshbox_kit::diagram::{LINKS, NODES};
use sloshbox_kit::{Legend, Place, Precision, Result, Spot, Table, refuse};

const MOST_TILES: usize = 4096;

#[derive(clap::Args)]
pub struct Layout {
    /// The tiles to cover: X,Y or X,Y,WIDTH,HEIGHT [default: the selection or its row, else all].
    /// Of tanks: "links", "tanks" or one name
    #[arg(long, value_name = "AREA")]
    tiles: Option<String>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: TableOutput,
    /// Show masses in full, not as the game does. JSON and CSV always do
    #[arg(long)]
    full: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum TableOutput {
    #[default]
    Text,
    Json,
    Csv,
    Tsv,
    Html,
    Markdown,
    Bbcode,
}

impl TableOutput {
    pub fn write(
        self,
        table: &Table,
        caption: &str,
        legend: &[Legend],
        json: impl FnOnce() -> String,
    ) -> String {
        let format = match self {
            Self::Json => return json(),
            Self::Text => Format::Text,
            Self::Csv => Format::Csv,
            Self::Tsv => Format::Tsv,
            Self::Html => Format::Html,
            Self::Markdown => Format::Markdown,
            Self::Bbcode => Format::BbCode,
        };
        export::table(table, caption, legend, format)
    }
}

pub fn of_tick(
    scenario: Scenario,
    tick: Option<u32>,
    form: Option<String>,
    layout: &Layout,
) -> Result<String> {
    let forms: Vec<_> = scenario.start().controls().forms.iter().map(|form| form.id).collect();
    let form = form.unwrap_or(forms[0].to_owned());
    if !forms.contains(&form.as_str()) {
        refuse!("unknown form \"{form}\"; the forms are {}", forms.join(", "));
    }
    let (spots, tick) = (layout.spots(&scenario, LINKS)?, tick.unwrap_or(scenario.tick()));
    let mut timeline = Timeline::new(scenario);
    timeline.seek(tick)?;
    let table = match timeline.world().events() {
        Some(events) => events.whole_log(layout.precision())?,
        None => timeline.world().table(&form, &spots, layout.precision()),
    };
    Ok(layout.write(&table, timeline.scenario(), Some(tick)))
}

pub fn history(scenario: Scenario, ticks: Option<u32>, layout: &Layout) -> Result<String> {
    let (spots, last) = (layout.spots(&scenario, NODES)?, ticks.unwrap_or(scenario.tick()));
    let timeline = Timeline::new(scenario);
    let table = history::table(&timeline, 0..=last, spots, layout.precision())?;
    Ok(layout.write(&table, timeline.scenario(), None))
}

impl Layout {
    fn precision(&self) -> Precision {
        if self.full { Precision::Full } else { Precision::Game }
    }

    /// `usual_row` is what a diagram gives without `--tiles`.
    fn spots(&self, scenario: &Scenario, usual_row: i32) -> Result<Vec<Spot>> {
        if let Some(diagram) = scenario.start().diagram() {
            return Ok(match self.tiles.as_deref() {
                None => diagram.row(usual_row).spots().collect(),
                Some("links") => diagram.row(LINKS).spots().collect(),
                Some("tanks") => diagram.row(NODES).spots().collect(),
                Some(name) => vec![diagram.find(name).at("--tiles")?],
            });
        }
        if scenario.start().events().is_some() {
            if self.tiles.is_some() {
                refuse!(
                    "--tiles: this model's table lists events and its history gauges, not tiles"
                );
            }
            return Ok(scenario.tabled().spots().collect());
        }
        let map = scenario.start().area();
        // A row always gives all its tiles, whatever its link had selected.
        let usual =
            if map.height == 1 || scenario.selection().is_none() && map.tiles() <= MOST_TILES {
                map
            } else {
                scenario.tabled()
            };
        let area = self
            .tiles
            .as_ref()
            .map_or(Ok(usual), |text| ask::read_tiles(text, map))
            .at("--tiles")?;
        if area.tiles() > MOST_TILES {
            refuse!(PastLimit: "a table covers at most {MOST_TILES} tiles; choose fewer with --tiles");
        }
        Ok(area.spots().collect())
    }

    fn write(&self, table: &Table, scenario: &Scenario, tick: Option<u32>) -> String {
        let json = || {
            if tick.is_some() && scenario.start().events().is_none() {
                export::table_json(table)
            } else {
                export::rows_json(table)
            }
        };
        self.format.write(
            table,
            &export::caption(scenario, tick),
            &scenario.start().controls().legend,
            json,
        )
    }
}
