//! Checking edits, and handing each to `adjust` or to `rebuild`.

use crate::network::Network;
use sloshbox_kit::{
    CheckedEdit, Edit, Editing, RecordedParts, Result, Spot, Subjects, World, refuse,
};

/// In tiles. An adjustment touches one part, however large the network.
const ADJUSTMENT_WORK: u64 = 100;

impl Editing for Network {
    /// An edit names its part as the scene spells it. Its key and value stay as they were typed,
    /// since links hold them so.
    fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        let mut plainest = edit.clone();
        match &mut plainest {
            Edit::Adjust { part, key, value } => {
                *part = self.name(self.check_adjustment(part, key, value)?);
            }
            Edit::Build { key, .. } if key == "add" => {}
            Edit::Build { part, .. } => *part = self.name(self.find(part)?),
            Edit::Set { .. } => {}
            _ => refuse!("a network of tanks has no tiles to paint"),
        }
        Ok(CheckedEdit::new(plainest))
    }

    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()> {
        match &**edit {
            Edit::Adjust { part, key, value } => self.adjust(part, key, value)?,
            Edit::Build { part, key, value } => *self = self.rebuilt(part, key, value)?,
            Edit::Set { key, value } => *self = self.with_repair(key, value)?,
            _ => refuse!("a network of tanks has no tiles to paint"),
        }
        Ok(())
    }

    fn apply_recorded(&mut self, edit: &CheckedEdit, _: &[Spot]) -> Result<()> {
        if let Edit::Build { .. } = **edit {
            refuse!("what a network is made of can only be changed at the start");
        }
        self.change_start(edit)
    }

    fn would_accept(&self, edit: &CheckedEdit) -> Result<()> {
        self.clone().apply_recorded(edit, &[])
    }

    fn edit_work(&self, _: &CheckedEdit) -> Result<u64> {
        Ok(ADJUSTMENT_WORK)
    }

    fn recorded_parts(&self) -> Option<&dyn RecordedParts> {
        Some(self)
    }
}

impl RecordedParts for Network {
    /// Recorded adjustments follow a part that is renamed.
    fn carry_over(
        &self,
        _: &dyn World,
        change: &Edit,
        recorded: &mut [(u32, Edit)],
    ) -> Vec<String> {
        if let Edit::Build { part: old_name, key, value } = change
            && key == "name"
            && let Ok(renamed) = self.find(value)
        {
            for (_, edit) in recorded {
                if let Edit::Adjust { part, .. } = edit
                    && part == old_name
                {
                    *part = self.name(renamed);
                }
            }
        }
        Vec::new()
    }
}
