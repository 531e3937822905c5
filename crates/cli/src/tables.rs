//! `table`, `history` and `summary`, and the formats that every table can take.

use sloshbox::export::{self, Format};
use sloshbox::{Scenario, Timeline, history, summary};
use sloshbox_kit::buildings::Summary;
use sloshbox_kit::{Group, Legend, Place, Precision, Result, Subject, Table, refuse};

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
    let subjects = layout.subjects(&scenario, scenario.start().quantities().group(None))?;
    let tick = tick.unwrap_or(scenario.tick());
    let mut timeline = Timeline::new(scenario);
    timeline.seek(tick)?;
    let table = timeline.world().working(&form, &subjects, layout.precision())?;
    let caption = export::caption_of(timeline.scenario(), tick, &table);
    // A log has an object for each event, and other tables one for each column.
    let json = if subjects == [Subject::Scene] { export::rows_json } else { export::table_json };
    let controls = timeline.scenario().start().controls();
    let (legend, _) = controls.key_to(table.form);
    Ok(layout.format.write(&table, &caption, legend, || json(&table)))
}

pub fn history(
    scenario: Scenario,
    ticks: Option<u32>,
    quantity: Option<&str>,
    layout: &Layout,
) -> Result<String> {
    let subjects = layout.subjects(&scenario, scenario.followed_group())?;
    let last = ticks.unwrap_or(scenario.tick());
    let caption = export::titled(&scenario, &history::caption(&scenario, &subjects, quantity));
    let timeline = Timeline::new(scenario);
    let table = history::of_quantity(&timeline, 0..=last, &subjects, quantity, layout.precision())?;
    Ok(layout.format.write(&table, &caption, &[], || export::rows_json(&table)))
}

pub fn summary(
    scenario: Scenario,
    ticks: Option<u32>,
    over: Option<&str>,
    format: TableOutput,
) -> Result<String> {
    let mut timeline = Timeline::new(scenario);
    timeline.seek(ticks.unwrap_or(timeline.scenario().tick()))?;
    let Summary { table, caption } = summary::of(&timeline, over, Precision::Game)?;
    let caption = export::titled(timeline.scenario(), &caption);
    Ok(format.write(&table, &caption, &[], || export::rows_json(&table)))
}

impl Layout {
    fn precision(&self) -> Precision {
        if self.full { Precision::Full } else { Precision::Game }
    }

    /// `usual` is what a scene that is no map gives without `--tiles`.
    fn subjects(&self, scenario: &Scenario, usual: Group) -> Result<Vec<Subject>> {
        let quantities = scenario.start().quantities();
        let map = scenario.start().area();
        let group = match (self.tiles.as_deref(), usual) {
            // A row always gives all its tiles, whatever its link had selected.
            (None, Group::Tiles(_)) if map.height == 1 => Group::Tiles(map),
            (None, Group::Tiles(_))
                if scenario.selection().is_none() && map.tiles() <= MOST_TILES =>
            {
                Group::Tiles(map)
            }
            (None, Group::Tiles(_)) => scenario.group(),
            (None, _) => usual,
            (Some(_), Group::Scene) => {
                refuse!(
                    "--tiles: this model's table lists events and its history gauges, not tiles"
                )
            }
            (Some("links"), Group::Nodes(_) | Group::Links(_)) => {
                quantities.group(Some(Subject::Link(0)))
            }
            (Some("tanks"), Group::Nodes(_) | Group::Links(_)) => {
                quantities.group(Some(Subject::Node(0)))
            }
            (Some(text), _) => match quantities.find(text).at("--tiles")? {
                Subject::Tiles(area) => Group::Tiles(area),
                part => return Ok(vec![part]),
            },
        };
        if matches!(group, Group::Tiles(area) if area.tiles() > MOST_TILES) {
            refuse!(PastLimit: "a table covers at most {MOST_TILES} tiles; choose fewer with --tiles");
        }
        Ok(group.subjects().collect())
    }
}
