//! Situations as text: the formats of one line, and the reader that finds them in a file.

pub mod formats;
pub mod reader;

pub(crate) use formats::lab::{POSITION_LENGTH, starts_with_number_list};
pub(crate) use formats::tokenizer::Tokenizer;
pub use formats::{BadId, BadMatchState, BadSituation, Cube, Format, Record, Score};
pub use reader::{Item, SituationReader};
