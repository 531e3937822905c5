//! What files, questions and exports need. The page's own module leaves it out.

use crate::methods::CANDIDATES;
use crate::world::Comparison;
use serde_json::Value;
use sloshbox_kit::{Pane, Report, Spot, Study, World};

impl Comparison {
    fn lead_has(&self, test: impl Fn(&dyn Study) -> bool) -> bool {
        self.lead().world.study().is_some_and(test)
    }
}

impl Study for Comparison {
    fn write(&self) -> Vec<(&'static str, Value)> {
        let mut fields = vec![
            ("methods", self.arrangement.methods().map(|method| method.model.id).collect()),
            ("align", self.arrangement.alignment().into()),
            ("lead", CANDIDATES[usize::from(self.arrangement.lead)].model.id.into()),
        ];
        fields.extend(self.drawing.write());
        fields
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        vec![("panes", Report::List(Box::new(self.panes().iter().map(Pane::report))))]
    }

    fn is_wet(&self, spot: Spot) -> bool {
        self.lead_has(|study| study.is_wet(spot))
    }

    fn has_spilled(&self) -> bool {
        self.lead_has(|study| study.has_spilled())
    }

    fn has_draws(&self) -> bool {
        self.lead_has(|study| study.has_draws())
    }
}
