//! The content of a line in any format: a position, an optional roll, and the match state.

use super::match_state::MatchState;
use super::{BadMatchState, BadSituation, Cube, Score};
use crate::backgammon::rules::{Player, Position, Roll, Situation};

/// A position with the other fields of its format: the roll, the player on roll, the cube and the
/// score.
///
/// `Display` writes it as an XGID, and [`Record::spell`] in any format.
///
/// ```
/// use pegs_and_pips::backgammon::{Cube, Format, Player, Position, Record};
///
/// let mut record: Record = "4HPwATDgc/ABMA:cAkHAAAAAAAE".parse()?;
/// assert_eq!(record.position, Position::OPENING);
/// assert_eq!(record.spell(Format::Xgid), "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10");
///
/// let situation = record.situation()?;
/// record.position = situation.apply(situation.plays()[4])?;
/// record.pass_turn();
/// record.set_cube(Cube { value: 2, owner: Some(Player::One) })?;
/// assert_eq!(record.to_string(), "XGID=-b----EBB---eD---c-e----B-:1:1:-1:00:0:0:0:0:10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// The checkers, seen by the player on roll.
    pub position: Position,
    /// The dice, once they are rolled.
    pub roll: Option<Roll>,
    pub(super) state: MatchState,
}

impl Record {
    /// A record of a money game with a centred cube.
    #[inline]
    pub fn new(position: Position, roll: Option<Roll>) -> Self {
        Self { position, roll, state: MatchState::MONEY }
    }

    /// The position with its roll.
    ///
    /// # Errors
    /// If the dice are not rolled.
    #[inline]
    pub fn situation(&self) -> Result<Situation, BadSituation> {
        let Some(roll) = self.roll else { return Err(BadSituation::NoRoll) };
        Ok(Situation { position: self.position, roll })
    }

    /// Whose turn it is.
    pub fn on_roll(&self) -> Player {
        self.state.on_roll
    }

    /// Puts `player` on roll. Both keep their checkers, so `position` is then that player's view.
    pub fn set_on_roll(&mut self, player: Player) {
        if player != self.state.on_roll {
            self.position = self.position.flipped();
            self.state.on_roll = player;
        }
    }

    /// Puts the other player on roll, with the dice not rolled and no offer open.
    pub fn pass_turn(&mut self) {
        self.set_on_roll(self.on_roll().other());
        self.roll = None;
        self.state.offer = None;
        self.state.gnubg = MatchState::MONEY.gnubg;
    }

    /// The doubling cube.
    pub fn cube(&self) -> Cube {
        Cube { value: 1 << self.state.cube_log, owner: self.state.cube_owner }
    }

    /// Sets the cube, which answers any open offer.
    ///
    /// # Errors
    /// If its value is not a power of two.
    pub fn set_cube(&mut self, Cube { value, owner }: Cube) -> Result<(), BadMatchState> {
        if !value.is_power_of_two() {
            return Err(BadMatchState::Cube(value));
        }
        let cube_log = value.ilog2() as u8;
        self.state = MatchState { cube_log, cube_owner: owner, offer: None, ..self.state };
        Ok(())
    }

    /// The score and the length of the match.
    pub fn score(&self) -> Score {
        self.state.score
    }

    /// Sets the score and the length of the match.
    ///
    /// # Errors
    /// If one of them exceeds the 15 bits of a Match ID.
    pub fn set_score(&mut self, score: Score) -> Result<(), BadMatchState> {
        let max_points = score.points.into_iter().fold(score.length, u16::max);
        i16::try_from(max_points).map_err(|_| BadMatchState::Points(max_points))?;
        self.state.score = score;
        Ok(())
    }

    /// The larger die, then the smaller; zeros before the roll.
    pub(super) fn get_sorted_dice(&self) -> [u8; 2] {
        self.roll.map_or([0, 0], |roll| [roll.larger(), roll.smaller()])
    }
}

impl From<Situation> for Record {
    fn from(situation: Situation) -> Self {
        Self::new(situation.position, Some(situation.roll))
    }
}
