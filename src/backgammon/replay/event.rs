//! The events and the summary of a replay.

use std::fmt;

use super::BadMatchLine;
use crate::backgammon::notation::situations::Record;
use crate::backgammon::rules::{IllegalPlay, Play, Player, Situation};
use crate::text::Excerpt;

/// Something that happens in a match file. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A roll is played or passed.
    #[non_exhaustive]
    Played {
        /// The line number.
        line: u64,
        /// The number in the game's heading.
        game: usize,
        /// The name of the player who rolled. [`Excerpt::to_string_lossy`] gives all of it.
        player: Excerpt,
        /// The board before the play, and the roll.
        situation: Situation,
        /// The same with the player on roll, the cube and the score. The left player is player 0.
        record: Record,
        /// The play, if it is legal.
        play: Option<Play>,
        /// What is wrong, if it is not.
        offence: Option<Offence>,
    },
    /// The file states the result of a game. Results are not validated.
    #[non_exhaustive]
    GameWon {
        /// The line number.
        line: u64,
        /// The number in the game's heading.
        game: usize,
        /// The winner. The left player is player 0.
        winner: Player,
        /// The winner's name.
        player: Excerpt,
        /// The points won, including the cube.
        points: usize,
    },
    /// A player's turn is missing.
    #[non_exhaustive]
    MissingTurn {
        /// Where the turn after it is written.
        line: u64,
        /// The number in the game's heading.
        game: usize,
        /// Whose turn it was.
        player: Excerpt,
    },
    /// Something cannot be read, or cannot be checked.
    #[non_exhaustive]
    Unreadable {
        /// The line number.
        line: u64,
        /// The error.
        cause: BadMatchLine,
    },
}

/// An illegal play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offence {
    /// The cell as written.
    pub text: Excerpt,
    /// `None` if the file calls the play illegal and only gives the position that it left.
    pub rule: Option<IllegalPlay>,
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "illegal play \"{}\": ", self.text)?;
        match self.rule {
            Some(rule) => rule.fmt(f),
            None => f.write_str("the file marks it as illegal"),
        }
    }
}

/// The counts of a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The games.
    pub games: u64,
    /// The rolls that were checked, passes included.
    pub plays: u64,
    /// The illegal plays and missing turns.
    pub illegal: u64,
    /// The rolls that were not checked, because the board was not known.
    pub unchecked: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, plays, illegal, unchecked } = self;
        write!(f, "games {games}, plays {plays}, illegal {illegal}")?;
        if *unchecked > 0 { write!(f, ", unchecked {unchecked}") } else { Ok(()) }
    }
}
