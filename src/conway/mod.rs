//! Conway's Soldiers: jump pieces over each other until one reaches the top row.

mod army;
mod generate;
pub(crate) mod notation;
pub(crate) mod picture;
mod rules;
pub(crate) mod solve;
#[path = "suite/mod.rs"]
pub mod test;

pub use army::{TooFar, full_army, smallest_army};
pub use generate::{MOST_MOVES, TooManyMoves, generate, seed_from_text};
pub use notation::{BadBoard, BadMove, Reply};
pub use picture::{BadPicture, Picture};
pub use rules::{BadSize, Board, Game, Goal, IllegalJump, Jump, OffBoard, Square, Verdict};
pub use solve::{Bounds, Limit, Outcome, Proof, Solver};
