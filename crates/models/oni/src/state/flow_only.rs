//! The page's first module, which has no room for heat or for buildings.

use sloshbox_kit::{Problem, ProblemKind, Result};

/// The page uses that module only for rows, but released programs may run any map in it.
pub const IS_FLOW_ONLY: bool = cfg!(feature = "flow-only");

/// Begins all that reads or sets heat or buildings. The page takes the refusal for a cue to load the
/// other module.
#[inline(always)]
pub fn needs_all_rules() -> Result<()> {
    if IS_FLOW_ONLY {
        let kind = ProblemKind::MissingRules { module: "oni_full" };
        return Err(Problem::new("this module lacks rules").of_kind(kind));
    }
    Ok(())
}
