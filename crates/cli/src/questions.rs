//! `sweep` and `solve`.

use crate::tables::TableOutput;
use crate::with_progress;
use sloshbox::{Scenario, ask, export};
use sloshbox_kit::Result;

#[derive(clap::Args)]
pub struct Question {
    /// The number to vary: mass@X[,Y], vent@X,Y, drip@X, bottle@X, edit@N or a property such as
    /// Viscosity; with heat also temperature@AREA, material@AREA, thickness@AREA or wall@AREA for
    /// both [default: the selected or the heaviest tile]
    #[arg(long, value_name = "NUMBER")]
    vary: Option<String>,
    /// Or, of materials, those to try, apart by commas [default: one step above 0; all materials]
    #[arg(long, allow_hyphen_values = true)]
    from: Option<String>,
    /// [default: a round number, at least 2.5 times the scene's own]
    #[arg(long, allow_hyphen_values = true)]
    to: Option<String>,
    /// How many values to try [default: up to 200, fewer for a large scene]
    #[arg(long, value_name = "N")]
    points: Option<String>,
    /// covered, reach-left, reach-right, still, spills, passed, half, changes, until-change, or a
    /// quantity such as mass, flow or temperature. Add @X[,Y] or @NAME to say whose, and for passed "@X,Y to X,Y" [default: covered]
    #[arg(long)]
    measure: Option<String>,
    /// When a quantity is read: end, mean, greatest, least, or half for the tick at which it has
    /// halved; over or under for the tick at which it has passed --above [default: end; mean if it wavers; greatest for a flow that dies away]
    #[arg(long)]
    when: Option<String>,
    /// Ask only whether the measure is above this
    #[arg(long, value_name = "LEVEL", allow_hyphen_values = true)]
    above: Option<String>,
    /// The most ticks in a run, or "60 s" or "100 cycles"; it ends sooner at rest [default: by the scene's size]
    #[arg(long, value_name = "N")]
    ticks: Option<String>,
    /// [default: 5 if the scene has random draws, otherwise 1]
    #[arg(long, value_name = "N")]
    seeds: Option<String>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: TableOutput,
}

impl Question {
    pub fn sweep(self, scenario: &Scenario) -> Result<String> {
        let (format, question) = self.parts();
        let sweep = with_progress(|progress| ask::sweep(scenario, &question, progress))?;
        Ok(format.write(&sweep.table, &export::titled(scenario, &sweep.summary), &[], || {
            json(serde_json::json!(sweep))
        }))
    }

    pub fn solve(self, scenario: &Scenario) -> Result<String> {
        let (format, question) = self.parts();
        let solution = with_progress(|progress| ask::solve(scenario, &question, progress))?;
        Ok(format.write(&solution.table, &export::titled(scenario, &solution.summary), &[], || {
            json(serde_json::json!(solution))
        }))
    }

    fn parts(self) -> (TableOutput, ask::Question) {
        let mut question = ask::Question::default();
        question.vary = self.vary;
        question.from = self.from;
        question.to = self.to;
        question.points = self.points;
        question.measure = self.measure;
        question.when = self.when;
        question.above = self.above;
        question.ticks = self.ticks;
        question.seeds = self.seeds;
        (self.format, question)
    }
}

fn json(value: serde_json::Value) -> String {
    format!("{value:#}\n")
}
