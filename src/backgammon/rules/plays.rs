//! A situation and the list of its legal plays.

use std::ops::Deref;

use fearless_simd::{Level, dispatch};

use super::{
    IllegalPlay, MoverBitboards, Play, PlaySink, PlayValidator, Position, Roll, Step, StepSet,
    count_plays, generate_plays,
};

/// A position and the roll to play in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Situation {
    /// The checkers, seen by the player who rolled.
    pub position: Position,
    /// The dice.
    pub roll: Roll,
}

impl Situation {
    /// The distinct legal plays. In a loop, reuse one list with [`Plays::fill`].
    pub fn plays(&self) -> Plays {
        let mut plays = Plays::new();
        plays.fill(self);
        plays
    }

    /// The number of distinct legal plays, found without listing them.
    pub fn count_plays(&self) -> usize {
        dispatch!(Level::new(), _ => count_plays(&MoverBitboards::new(&self.position), self.roll))
    }

    /// The number of steps in each legal play.
    pub(crate) fn count_required_steps(&self) -> usize {
        PlayValidator::new(self).find_required_dice().step_count
    }

    /// The position after `play`, still seen from the mover's side.
    ///
    /// ```
    /// use pegs_and_pips::backgammon::{IllegalPlay, Play, Position, Roll, Situation};
    ///
    /// let situation = Situation { position: Position::OPENING, roll: Roll::new(6, 5)? };
    /// let play = situation.plays()[0];
    /// let after = situation.apply(play)?;
    /// assert_eq!((after.at(24), after.at(13)), (1, 6));
    /// assert_eq!(situation.play_to(&after), Some(play));
    /// assert_eq!(situation.apply(Play::PASS), Err(IllegalPlay::BothDice));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The rule that the play breaks here.
    pub fn apply(&self, play: Play) -> Result<Position, IllegalPlay> {
        PlayValidator::new(self)
            .validate_play(&play.into())
            .map(|play| self.position.apply_unchecked(play))
    }

    /// The legal play that leads to `after`, which is seen from the mover's side.
    pub fn play_to(&self, after: &Position) -> Option<Play> {
        self.plays()
            .or_pass()
            .iter()
            .copied()
            .find(|&play| self.position.apply_unchecked(play) == *after)
    }
}

/// The legal plays of a situation: one for each position that can be reached, in listing order.
///
/// It dereferences to a slice of [`Play`]s, which is empty when the mover must pass.
///
/// ```
/// use pegs_and_pips::backgammon::{Plays, Position, Roll, Situation};
///
/// let mut plays = Plays::new();
/// let mut total = 0;
/// for roll in Roll::ALL {
///     plays.fill(&Situation { position: Position::OPENING, roll });
///     total += plays.len();
/// }
/// assert_eq!(total, 447);
/// assert_eq!(plays[0].to_string(), "24-18,24-18,13-7,13-7");
/// assert_eq!(plays.positions().next().unwrap().at(18), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plays {
    start: Position,
    plays: Vec<Play>,
}

impl Plays {
    /// An empty list.
    pub fn new() -> Self {
        Self { start: Position::OPENING, plays: Vec::new() }
    }

    /// Replaces the list with the plays of `situation`. It allocates only to grow.
    pub fn fill(&mut self, situation: &Situation) {
        self.start = situation.position;
        self.plays.clear();
        // The dispatch enables the instructions that count and clear bits.
        dispatch!(Level::new(), _ => {
            generate_plays(&MoverBitboards::new(&situation.position), situation.roll, &mut self.plays);
        });
    }

    /// What the mover can choose from: the plays, or [`Play::PASS`] alone if there are none.
    #[inline]
    pub fn or_pass(&self) -> &[Play] {
        if self.is_empty() { &[Play::PASS] } else { self }
    }

    /// The position after each play, still seen from the mover's side. There is none for a pass, or
    /// if the mover has no checker left. Only the mover's checkers are considered, so test
    /// [`Position::is_finished`] first to stop at a game that the opponent has won.
    #[inline]
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> {
        self.iter().map(|&play| self.start.apply_unchecked(play))
    }

    /// The positions that the opponent can face next, as the opponent sees them: one for each of
    /// [`Self::or_pass`]. So a pass gives the flipped start, and so does a mover with no checker
    /// left. A winning play gives a position for which [`Position::is_finished`] holds.
    #[inline]
    pub fn successors(&self) -> impl ExactSizeIterator<Item = Position> {
        let flipped_start = self.start.flipped();
        self.or_pass().iter().map(move |&play| flipped_start.apply_opponent_play(play))
    }
}

impl Default for Plays {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Plays {
    type Target = [Play];

    #[inline]
    fn deref(&self) -> &[Play] {
        &self.plays
    }
}

impl<'a> IntoIterator for &'a Plays {
    type Item = &'a Play;
    type IntoIter = std::slice::Iter<'a, Play>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Plays {
    type Item = Play;
    type IntoIter = std::vec::IntoIter<Play>;

    fn into_iter(self) -> Self::IntoIter {
        self.plays.into_iter()
    }
}

impl PlaySink for Vec<Play> {
    #[inline(always)]
    fn add_plays<const N: usize>(&mut self, prefix: [Step; N], mut last_steps: StepSet) {
        // A loop's exit is often mispredicted, so this appends four plays at a time and truncates
        // the excess.
        let end = self.len() + last_steps.get_sources().len();
        loop {
            let batch: [_; 4] =
                std::array::from_fn(|_| Play::new(prefix, last_steps.pop_step_unchecked()));
            self.extend_from_slice(&batch);
            if last_steps.get_sources().is_empty() {
                break;
            }
        }
        self.truncate(end);
    }
}
