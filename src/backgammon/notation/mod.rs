//! Backgammon as text: every format that is read or written.

pub mod answers;
pub mod matches;
pub mod plays;
pub mod situations;
