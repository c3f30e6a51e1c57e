//! Plays as text, in the assignment's notation and in standard notation.

pub mod listing;
mod parser;
pub mod standard;
pub mod tokens;

pub use parser::BadPlay;
pub(crate) use parser::PlayParser;
