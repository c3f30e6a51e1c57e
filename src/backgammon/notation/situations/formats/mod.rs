//! The formats of a situation: the assignment's line, and the IDs of other programs.

mod error;
pub mod fibs;
pub mod fields;
pub mod gnubg;
pub mod lab;
mod match_state;
mod record;
pub mod tokenizer;
pub mod xgid;

use std::fmt;

pub use self::error::{BadId, BadSituation};
pub use self::match_state::{BadMatchState, Cube, Score};
pub use self::record::Record;
use crate::text::{OutputBuffer, impl_names};

/// A way to write a situation on one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The assignment's 26 numbers and two dice.
    #[default]
    Lab,
    /// GNU Backgammon's Position ID and Match ID.
    Gnubg,
    /// eXtreme Gammon's XGID.
    Xgid,
    /// A FIBS board line.
    Fibs,
}

impl_names!(Format { Lab => "lab", Gnubg => "gnubg", Xgid => "xgid", Fibs => "fibs" });

impl Record {
    /// The record as a line in `format`, without the fields that the format lacks.
    pub fn spell(&self, format: Format) -> String {
        OutputBuffer::build_string(|out| self.write_as(format, out))
    }

    pub(crate) fn write_as(&self, format: Format, out: &mut OutputBuffer) {
        match format {
            Format::Lab => lab::write_line(&self.position, self.roll, out),
            Format::Gnubg => gnubg::write_record(self, out),
            Format::Xgid => xgid::write_record(self, out),
            Format::Fibs => fibs::write_record(self, out),
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell(Format::Xgid))
    }
}
