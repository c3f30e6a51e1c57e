//! Whole games: whose turn it is, and who has won.

use super::{BAR, CHECKERS, IllegalPlay, Play, Plays, Position, Roll, Situation};
use crate::text::impl_names;

/// The two players, as GNU Backgammon numbers them. One is an XGID's capitals and FIBS's colour 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Player 0.
    Zero,
    /// Player 1, who is on roll where nothing else is said.
    One,
}

impl_names!(Player { Zero => "0", One => "1" });

impl Player {
    /// This player's opponent.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::One { Self::Zero } else { Self::One }
    }
}

/// How much a game is won by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Win {
    /// The loser has borne off a checker.
    Single,
    /// The loser has borne off none.
    Gammon,
    /// The loser has borne off none, and has one on the bar or in the winner's home.
    Backgammon,
}

impl_names!(Win { Single => "single", Gammon => "gammon", Backgammon => "backgammon" });

impl Win {
    /// 1, 2 or 3.
    pub fn points(self) -> u8 {
        self as u8 + 1
    }
}

impl Position {
    /// What the mover has won, if all the mover's checkers are off. For the opponent, ask the
    /// [`flipped`](Self::flipped) position. It assumes 15 checkers a side; [`Game::result`] does not.
    pub fn win(&self) -> Option<Win> {
        self.classify_win(CHECKERS)
    }

    /// Like [`Self::win`], in a game that starts with `checker_count` checkers a side.
    fn classify_win(&self, checker_count: u8) -> Option<Win> {
        let loser = self.flipped();
        if self.pips() > 0 {
            None
        } else if CHECKERS - loser.borne_off() < checker_count {
            Some(Win::Single)
        } else if (19..=BAR).any(|point| loser.at(point) > 0) {
            Some(Win::Backgammon)
        } else {
            Some(Win::Gammon)
        }
    }
}

/// A game without the cube: roll, choose a play, make it, and so on until someone has won.
///
/// ```
/// use pegs_and_pips::backgammon::{Game, Roll};
/// use pegs_and_pips::rand::SeedableRng;
/// use pegs_and_pips::rand::rngs::Xoshiro256PlusPlus;
///
/// let (mut game, mut random) = (Game::default(), Xoshiro256PlusPlus::seed_from_u64(1));
/// while let Some(&play) = game.roll(Roll::random(&mut random)).first() {
///     game.play(play)?;
/// }
/// let (winner, win) = game.result().expect("only a finished game offers nothing");
/// println!("{winner:?} wins {} points", win.points());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    on_roll: Player,
    roll: Option<Roll>,
    plays: Plays,
    checker_count: u8,
}

impl Game {
    /// A game in which `on_roll` is to roll, and sees `position`. From [`Position::HYPERGAMMON`] it
    /// is scored with three checkers a side, and from any other position with 15.
    pub fn new(position: Position, on_roll: Player) -> Self {
        let checker_count = if position == Position::HYPERGAMMON { 3 } else { CHECKERS };
        Self { position, on_roll, roll: None, plays: Plays::new(), checker_count }
    }

    /// Sets the number of checkers that each side started with, which decides whether the loser
    /// has borne one off. A Hypergammon game that is resumed from a later position needs it.
    #[must_use]
    pub fn with_checker_count(self, checker_count: u8) -> Self {
        Self { checker_count, ..self }
    }

    /// The checkers, seen by the player on roll.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whose turn it is.
    #[inline]
    pub fn on_roll(&self) -> Player {
        self.on_roll
    }

    /// Gives the player on roll these dice, and returns the plays to choose from. If no checker
    /// can move, that is [`Play::PASS`] alone. If the game is over, there are none.
    #[inline]
    pub fn roll(&mut self, roll: Roll) -> &[Play] {
        if self.position.is_finished() {
            return &[];
        }
        self.roll = Some(roll);
        self.plays.fill(&Situation { position: self.position, roll });
        self.plays.or_pass()
    }

    /// Makes `play`, and passes the turn.
    ///
    /// # Errors
    /// The rule that it breaks. Nothing changes then.
    #[inline]
    pub fn play(&mut self, play: Play) -> Result<(), IllegalPlay> {
        let roll = self.roll.ok_or(IllegalPlay::NoRoll)?;
        let after = if self.plays.or_pass().contains(&play) {
            self.position.apply_unchecked(play)
        } else {
            Situation { position: self.position, roll }.apply(play)?
        };
        self.position = after.flipped();
        self.on_roll = self.on_roll.other();
        self.roll = None;
        Ok(())
    }

    /// Who has won and by how much, once the game is over.
    #[inline]
    pub fn result(&self) -> Option<(Player, Win)> {
        if !self.position.is_finished() {
            return None;
        }
        match self.position.flipped().classify_win(self.checker_count) {
            Some(win) => Some((self.on_roll.other(), win)),
            None => Some((self.on_roll, self.position.classify_win(self.checker_count)?)),
        }
    }
}

/// The opening position, with [`Player::One`] on roll.
impl Default for Game {
    fn default() -> Self {
        Self::new(Position::OPENING, Player::One)
    }
}
