//! The words that all Sloshbox models share. A model implements [`World`] and describes its
//! tools, tables and pictures with the plain data defined here; the shell does the rest.

mod border;
pub mod chance;
mod controls;
pub mod diagram;
mod edit;
pub mod events;
mod explanation;
mod fields;
pub mod frame;
mod geometry;
mod hash;
mod ledger;
pub mod map;
pub mod mass;
mod model;
pub mod names;
pub mod number;
pub mod packing;
mod problem;
mod relocation;
pub mod repeats;
mod report;
mod shape;
mod table;
pub mod text;
pub mod variants;
pub mod volume;

pub use controls::{Brush, BrushRow, Choice, Controls, Field, Input, Legend, Substance};
pub use edit::{Edit, LONGEST_JOINED, SPLASH};
pub use explanation::{Evidence, Explanation, Reason};
pub use fields::Fields;
pub use geometry::{Area, Spot};
pub use hash::StateHasher;
pub use ledger::{Account, Entry, Ledger};
pub use mass::Precision;
pub use model::{Experiment, Import, Model, Pane, Scene, Stage, Study, World};
pub use problem::{Place, Problem, ProblemKind, Result};
pub use relocation::Relocation;
pub use report::Report;
pub use shape::Shape;
pub use table::{Cell, Clamp, Column, Row, Source, Table, Value};
