//! The syntax of `.mat` match files. The left player is player 0.

mod cells;
mod error;
mod lines;

pub(crate) use cells::{Cell, Cells, CubeAction, TurnContent};
pub use error::BadMatchLine;
pub(crate) use lines::{MatchLine, parse_bare_names};
