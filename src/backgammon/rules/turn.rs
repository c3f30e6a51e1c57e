//! A play that is built one step at a time.

use super::validator::RequiredDice;
use super::{
    BAR, IllegalPlay, MoverBitboards, Play, PlayValidator, Position, Situation, Step, WrittenMove,
    WrittenPlay,
};

/// A play made step by step, as on a board interface, or read from text.
///
/// It only offers steps that lead on to a legal play, so it never reaches a dead end.
///
/// ```
/// use pegs_and_pips::backgammon::{Position, Roll, Situation, Turn};
///
/// let situation = Situation { position: Position::OPENING, roll: Roll::new(6, 5)? };
/// let mut turn = Turn::new(&situation);
/// turn.step(24, 18)?;
/// let next: Vec<_> = turn.next_steps().map(|step| (step.from(), step.to())).collect();
/// assert_eq!(next, [(18, 13), (13, 8), (8, 3)]);
///
/// let turn = Turn::resolve(&situation, &"24/13".parse()?)?;
/// assert_eq!(turn.play().to_string(), "24-18-13");
/// let closed = Turn::resolve(&situation, &"24-19-13".parse()?).unwrap_err();
/// assert_eq!(closed.to_string(), "point 19 is closed");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    validator: PlayValidator,
    required_dice: RequiredDice,
    play: Play,
}

impl Turn {
    /// A turn with no step made yet.
    pub fn new(situation: &Situation) -> Self {
        let validator = PlayValidator::new(situation);
        Self { validator, required_dice: validator.find_required_dice(), play: Play::PASS }
    }

    /// The complete turn that `written` describes.
    ///
    /// # Errors
    /// The rule that it breaks.
    pub fn resolve(situation: &Situation, written: &WrittenPlay) -> Result<Self, IllegalPlay> {
        let turn = Self::new(situation);
        Ok(Self { play: turn.validator.validate_play(written)?, ..turn })
    }

    /// The position and the roll that the turn starts from.
    pub fn situation(&self) -> Situation {
        self.validator.situation
    }

    /// The steps made so far.
    pub fn play(&self) -> Play {
        self.play
    }

    /// The position so far, seen from the mover's side.
    pub fn position(&self) -> Position {
        self.validator.situation.position.apply_unchecked(self.play)
    }

    /// The steps that can come next: the larger die's first, each from the highest point down.
    pub fn next_steps(&self) -> impl Iterator<Item = Step> + use<> {
        let turn = *self;
        let mover = MoverBitboards::new(&self.position());
        let steps = self.iter_unused_dice().flat_map(move |die| mover.get_steps(die));
        steps.filter(move |&step| turn.with_step(step).can_be_completed())
    }

    /// Whether the steps made are a whole legal play.
    pub fn is_complete(&self) -> bool {
        self.next_steps().next().is_none()
    }

    /// Makes the first of [`Self::next_steps`] between these points.
    ///
    /// # Errors
    /// The rule that such a step breaks. Nothing changes then.
    pub fn step(&mut self, from: u8, to: u8) -> Result<Step, IllegalPlay> {
        let step = self.next_steps().find(|step| (step.from(), step.to()) == (from, to));
        let step = step.ok_or_else(|| self.explain_illegal_step(from, to))?;
        *self = self.with_step(step);
        Ok(step)
    }

    fn explain_illegal_step(&self, from: u8, to: u8) -> IllegalPlay {
        if from.max(to) > BAR {
            return IllegalPlay::NotRolled(from, to);
        }
        let mut written = WrittenPlay::from(self.play);
        written.moves.push(WrittenMove { from, to, has_hit_mark: false });
        match self.validator.validate_move_order(&written) {
            Ok(_) | Err(IllegalPlay::BothDice) => IllegalPlay::DeadEnd,
            Err(rule) => rule,
        }
    }

    fn with_step(&self, step: Step) -> Self {
        Self { play: self.play.with_step(self.play.steps().len(), step), ..*self }
    }

    fn can_be_completed(&self) -> bool {
        self.play.steps().len() == self.required_dice.step_count
            || self.next_steps().next().is_some()
    }

    fn iter_unused_dice(&self) -> impl Iterator<Item = u8> + use<> {
        let roll = self.validator.situation.roll;
        let dice = match self.play.steps() {
            steps if steps.len() == self.required_dice.step_count => [None, None],
            _ if self.required_dice.step_count == 1 || roll.is_double() => {
                [Some(self.required_dice.die), None]
            }
            [] => [Some(roll.larger()), Some(roll.smaller())],
            [first, ..] => [Some(roll.larger() + roll.smaller() - first.die()), None],
        };
        dice.into_iter().flatten()
    }
}
