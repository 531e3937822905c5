//! How a state gets in and out: map tokens, files, links, imports, workbooks and edits.

pub mod edit;
pub mod file;
#[cfg(feature = "import")]
pub mod import;
pub mod link;
mod recipe;
pub mod report;
pub mod token;
#[cfg(feature = "workbook")]
pub mod workbook;
