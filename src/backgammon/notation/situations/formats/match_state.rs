//! The fields of an ID other than checkers and dice: the cube, the score and the player on roll.

use thiserror::Error;

use crate::backgammon::rules::{Player, Position};

/// A cube or a score that some format cannot hold.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BadMatchState {
    /// The cube's value.
    #[error("a cube shows a power of two, not {0}")]
    Cube(u16),
    /// A score or a match length.
    #[error("a score or a match length is at most 32767, not {0}")]
    Points(u16),
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    /// 1, 2, 4 and so on.
    pub value: u16,
    /// `None` while it is centred.
    pub owner: Option<Player>,
}

/// The score of a match. The default is money play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    /// The points of player 0, then those of player 1.
    pub points: [u16; 2],
    /// The points that win the match; 0 for money play.
    pub length: u16,
    /// Whether this is the Crawford game.
    pub crawford: bool,
}

impl Score {
    /// How many players are one point from winning the match.
    pub(crate) fn count_players_at_match_point(&self) -> usize {
        self.points.iter().filter(|&&points| Some(points) == self.length.checked_sub(1)).count()
    }
}

impl Player {
    pub(super) fn from_sign(sign: i16) -> Option<Self> {
        (sign != 0).then_some(if sign > 0 { Self::One } else { Self::Zero })
    }

    pub(super) fn to_sign(self) -> i8 {
        if self == Self::One { 1 } else { -1 }
    }

    /// Converts player one's view of the board to this player's, or back.
    pub(super) fn convert_view(self, position: &Position) -> Position {
        if self == Self::One { *position } else { position.flipped() }
    }
}

/// A cube offer that awaits its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Offer {
    Double,
    Beaver,
    Raccoon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(16))] // As for `Position`.
pub(super) struct MatchState {
    pub on_roll: Player,
    pub cube_log: u8,
    pub cube_limit_log: u8,
    pub cube_owner: Option<Player>,
    pub offer: Option<Offer>,
    pub score: Score,
    pub jacoby: bool,
    pub beavers: bool,
    pub gnubg: GnubgCodes,
}

/// The fields that only a Match ID has, kept so that it is written back bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GnubgCodes {
    pub game_state: u8,
    pub resignation: u8,
    /// The player to act is not the one that an offer or a resignation implies.
    pub other_acts: bool,
    pub smaller_die_first: bool,
    /// The owner's code while the cube is centred.
    pub centred: u8,
    pub unused_bits: u8,
}

impl MatchState {
    pub const MONEY: Self = Self {
        on_roll: Player::One,
        cube_log: 0,
        cube_limit_log: 10,
        cube_owner: None,
        offer: None,
        score: Score { points: [0, 0], length: 0, crawford: false },
        jacoby: false,
        beavers: false,
        gnubg: GnubgCodes {
            game_state: 1,
            resignation: 0,
            other_acts: false,
            smaller_die_first: false,
            centred: 3,
            unused_bits: 0,
        },
    };
}
