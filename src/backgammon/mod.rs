//! Backgammon: every legal play of a position and roll, and tools built on that.
//!
//! A [`Position`] is always seen by the player about to move, who goes from point 24 down to 1.
//! With a [`Roll`] it makes a [`Situation`], whose [`Plays`] are each made of [`Step`]s.
//!
//! | to | use |
//! | --- | --- |
//! | list, make and judge plays | [`Situation`], [`Plays`], [`Turn`] |
//! | play whole games | [`Game`], [`Roll::random`] |
//! | read and write situations and IDs | [`Record`], [`SituationReader`] |
//! | draw a board | [`Picture`] |
//! | test another move generator | [`Situations`], [`perft`], [`check`], [`test`](mod@test) |
//! | read a match | [`replay`] |
//!
//! ```
//! use pegs_and_pips::backgammon::Situation;
//!
//! let situation: Situation = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10".parse()?;
//! let plays = situation.plays();
//! assert_eq!(plays.len(), 7);
//! assert_eq!(plays[0].to_string(), "24-18-13");
//! assert_eq!(plays[0].standard().to_string(), "24/13");
//! # Ok::<(), pegs_and_pips::backgammon::BadSituation>(())
//! ```

pub mod check;
mod generate;
mod grading;
pub(crate) mod notation;
mod perft;
mod picture;
pub mod replay;
mod rules;
#[path = "suite/mod.rs"]
pub mod test;

pub use generate::{Kind, Situations};
pub use notation::plays::BadPlay;
pub use notation::situations::{
    BadId, BadMatchState, BadSituation, Cube, Format, Item, Record, Score, SituationReader,
};
pub use perft::perft;
pub use picture::Picture;
pub use rules::{
    BAR, BadDie, BadPosition, CHECKERS, Game, IllegalPlay, OFF, Play, Player, Plays, Position,
    Roll, Situation, Step, Turn, Win, WrittenPlay,
};
