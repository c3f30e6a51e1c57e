//! The rules of backgammon. Nothing here reads or writes text.

mod dice;
mod game;
mod generator;
mod mover;
mod play;
mod plays;
mod point_set;
mod position;
mod turn;
mod validator;
mod written;

pub use dice::{BadDie, Roll};
pub use game::{Game, Player, Win};
pub(crate) use generator::{PlaySink, count_plays, generate_plays};
pub(crate) use mover::{MoverBitboards, StepSet};
pub use play::{IllegalPlay, Play, Step};
pub use plays::{Plays, Situation};
pub(crate) use point_set::PointSet;
pub use position::{BAR, BadPosition, CHECKERS, OFF, Position};
pub use turn::Turn;
pub(crate) use validator::{PlayValidator, validate_hit_marks};
pub(crate) use written::WrittenMove;
pub use written::WrittenPlay;
