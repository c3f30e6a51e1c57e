//! Validating a [`WrittenPlay`] against a situation.

use super::{
    BAR, IllegalPlay, MoverBitboards, OFF, Play, PlaySink, PointSet, Situation, Step, StepSet,
    WrittenMove, WrittenPlay, generate_plays,
};

/// The dice that every legal play of a situation uses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RequiredDice {
    pub step_count: usize,
    /// The die to use, if `step_count` is 1 or the roll is a double.
    pub die: u8,
}

impl PlaySink for RequiredDice {
    #[inline]
    fn add_plays<const N: usize>(&mut self, _: [Step; N], mut last_steps: StepSet) {
        if let Some(step) = last_steps.next() {
            *self = Self { step_count: N + 1, die: step.die() };
        }
    }
}

/// Why a play fails with one order of the dice.
struct DiceOrderError {
    completed_move_count: usize,
    rule: IllegalPlay,
}

impl DiceOrderError {
    /// Ranks the order that completed more moves, or had a matching die, as the intended one.
    fn get_rank(&self) -> (usize, u8) {
        let specificity = match self.rule {
            IllegalPlay::NotRolled(..) => 0,
            IllegalPlay::HitOnTheWay(_) => 2,
            _ => 1,
        };
        (self.completed_move_count, specificity)
    }
}

/// Validates written plays in one situation.
#[derive(Clone, Copy, Debug)]
pub struct PlayValidator {
    pub(super) situation: Situation,
    mover: MoverBitboards,
}

impl PlayValidator {
    #[inline]
    pub fn new(situation: &Situation) -> Self {
        Self { situation: *situation, mover: MoverBitboards::new(&situation.position) }
    }

    pub(super) fn find_required_dice(&self) -> RequiredDice {
        let mut required_dice = RequiredDice::default();
        generate_plays(&self.mover, self.situation.roll, &mut required_dice);
        required_dice
    }

    /// Returns the legal play that `written` describes, if its roll and hit marks are correct too.
    pub fn validate_play(&self, written: &WrittenPlay) -> Result<Play, IllegalPlay> {
        if let Some(roll) = written.roll.filter(|&roll| roll != self.situation.roll) {
            return Err(IllegalPlay::WrongRoll { written: roll, rolled: self.situation.roll });
        }
        let play = self.validate_moves(written)?;
        validate_hit_marks(written, play)?;
        Ok(play)
    }

    /// Returns the legal play that the moves of `written` describe, in that order or another.
    /// Unless `written.may_join_steps`, the moves from the bar must be written first.
    #[inline]
    pub fn validate_moves(&self, written: &WrittenPlay) -> Result<Play, IllegalPlay> {
        self.validate_move_order(written).or_else(|rule| {
            let is_bar_first = written.moves.is_sorted_by_key(|written| written.from != BAR);
            if written.may_join_steps || !is_bar_first {
                return Err(rule);
            }
            self.validate_move_order(&written.to_sorted()).map_err(|_| rule)
        })
    }

    /// Notation does not say which die made a move, so both orders of the dice are tried.
    #[inline]
    pub(super) fn validate_move_order(&self, written: &WrittenPlay) -> Result<Play, IllegalPlay> {
        let (larger, smaller) = (self.situation.roll.larger(), self.situation.roll.smaller());
        let starts_with_smaller =
            written.moves.first().is_some_and(|first| first.from == first.to + smaller);
        let [first_die, second_die] =
            if starts_with_smaller { [smaller, larger] } else { [larger, smaller] };
        self.apply_moves(written, [first_die, second_die]).or_else(|first_error| {
            self.apply_moves(written, [second_die, first_die]).map_err(|second_error| {
                std::cmp::max_by_key(second_error, first_error, DiceOrderError::get_rank).rule
            })
        })
    }

    #[inline]
    fn apply_moves(
        &self,
        written: &WrittenPlay,
        [first_die, second_die]: [u8; 2],
    ) -> Result<Play, DiceOrderError> {
        let dice =
            &[first_die, second_die, first_die, second_die][..self.situation.roll.get_step_count()];
        let mut cursor = MoveCursor::new(written);
        let (mut mover, mut play) = (self.mover, Play::PASS);
        let (mut step_count, mut completed_move_count) = (0, 0);
        while let Some((written_move, point)) = cursor.select_move() {
            let build_error = |rule| DiceOrderError { completed_move_count, rule };
            let die = select_die(&dice[step_count..], written_move, point, written.may_join_steps)
                .map_err(build_error)?;
            let step = mover.validate_step(point, die).map_err(build_error)?;
            let is_move_complete = step.to() == written_move.to;
            // A joined move cannot hit on an intermediate point, unless another move ends there.
            if !is_move_complete && step.hits() && !written.get_destinations().contains(step.to()) {
                return Err(build_error(IllegalPlay::HitOnTheWay(step.to())));
            }
            cursor.advance_to(step.to());
            mover = mover.apply_step(step);
            play = play.with_step(step_count, step);
            step_count += 1;
            completed_move_count += usize::from(is_move_complete);
        }
        if step_count < dice.len() {
            self.validate_partial_play(play)
                .map_err(|rule| DiceOrderError { completed_move_count, rule })?;
        }
        Ok(play)
    }

    /// A play that leaves a die unused is legal only if no play uses more dice, or a larger one.
    fn validate_partial_play(&self, play: Play) -> Result<(), IllegalPlay> {
        let required = self.find_required_dice();
        match (play.steps(), required.step_count) {
            ([step], 1) if step.die() != required.die => Err(IllegalPlay::MustPlay(required.die)),
            (steps, _) if steps.len() == required.step_count => Ok(()),
            _ if self.reaches_legal_final_position(play) => Ok(()),
            (_, 1) => Err(IllegalPlay::MustPlay(required.die)),
            _ if self.situation.roll.is_double() => {
                Err(IllegalPlay::WholeDouble(required.step_count as u8))
            }
            _ => Err(IllegalPlay::BothDice),
        }
    }

    /// The last checker may be borne off in one step, unless using both dice would hit a blot.
    fn reaches_legal_final_position(&self, play: Play) -> bool {
        let result = self.situation.position.apply_unchecked(play);
        result.pips() == 0 && self.situation.play_to(&result).is_some()
    }
}

/// Checks that each mark in `written` is on a point where `play` hits. Unless
/// `written.may_omit_hit_marks`, each hit must be marked exactly once.
#[inline(always)]
pub fn validate_hit_marks(written: &WrittenPlay, play: Play) -> Result<(), IllegalPlay> {
    let mut unmarked_hits = play.get_hit_points();
    for written_move in written.moves.iter().filter(|written_move| written_move.has_hit_mark) {
        if !unmarked_hits.contains(written_move.to) {
            return Err(IllegalPlay::FalseHit(written_move.to));
        }
        if !written.may_omit_hit_marks {
            unmarked_hits = unmarked_hits - PointSet::from_point(written_move.to);
        }
    }
    match unmarked_hits.iter_points().next() {
        Some(point) if !written.may_omit_hit_marks => Err(IllegalPlay::UnmarkedHit(point)),
        _ => Ok(()),
    }
}

/// Returns the first of `unused_dice`, if it advances a checker on `point` along `written_move`.
#[inline]
fn select_die(
    unused_dice: &[u8],
    written_move: WrittenMove,
    point: u8,
    may_join_steps: bool,
) -> Result<u8, IllegalPlay> {
    let WrittenMove { from, to, .. } = written_move;
    if to >= from {
        return Err(IllegalPlay::Backwards(from, to));
    }
    let distance = point - to;
    let covers_distance = |pips: u8| pips == distance || (pips > distance && to == OFF);
    let Some(&die) = unused_dice.first() else { return Err(IllegalPlay::TooManyMoves) };
    if covers_distance(die) {
        return Ok(die);
    }
    match (2..=unused_dice.len()).find(|&count| covers_distance(unused_dice[..count].iter().sum()))
    {
        Some(_) if may_join_steps => Ok(die),
        Some(step_count) => {
            Err(IllegalPlay::SeveralSteps { from, to, step_count: step_count as u8 })
        }
        None => Err(IllegalPlay::NotRolled(from, to)),
    }
}

/// Progress through the moves of a written play.
struct MoveCursor<'a> {
    written: &'a WrittenPlay,
    /// If steps may be joined: the current point of each move's checker, until it arrives.
    checker_points: [Option<u8>; WrittenPlay::MAX_MOVES],
    move_index: usize,
}

impl<'a> MoveCursor<'a> {
    #[inline]
    fn new(written: &'a WrittenPlay) -> Self {
        let mut checker_points = [None; WrittenPlay::MAX_MOVES];
        if written.may_join_steps {
            for (point, written_move) in checker_points.iter_mut().zip(&written.moves) {
                *point = Some(written_move.from);
            }
        }
        Self { written, checker_points, move_index: 0 }
    }

    /// Returns the move to advance next, and the current point of its checker.
    #[inline]
    fn select_move(&mut self) -> Option<(WrittenMove, u8)> {
        let moves = &self.written.moves;
        if !self.written.may_join_steps {
            return moves
                .get(self.move_index)
                .map(|&written_move| (written_move, written_move.from));
        }
        // If any order is legal, then so is always moving the rearmost checker.
        self.move_index = (0..moves.len()).max_by_key(|&index| self.checker_points[index])?;
        Some((moves[self.move_index], self.checker_points[self.move_index]?))
    }

    #[inline]
    fn advance_to(&mut self, point: u8) {
        if self.written.may_join_steps {
            let has_arrived = point == self.written.moves[self.move_index].to;
            self.checker_points[self.move_index] = (!has_arrived).then_some(point);
        } else {
            self.move_index += 1;
        }
    }
}
