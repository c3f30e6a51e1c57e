//! The position of the checkers.

use std::array;
use std::hash::{Hash, Hasher};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, i8x32};
use thiserror::Error;

use super::point_set::get_slot;
use super::{Play, PointSet, Step};

/// The number that stands for the bar as the source of a step.
pub const BAR: u8 = 25;
/// The number that stands for bearing off as the destination of a step.
pub const OFF: u8 = 0;
/// How many checkers a side starts with.
pub const CHECKERS: u8 = 15;

/// The index of the opponent's bar in [`Position::to_track`] and [`Position::from_points`].
const OPPONENT_BAR: u8 = 0;

/// Why some numbers are not a position.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BadPosition {
    /// The opponent's bar holds the mover's checkers.
    #[error("the opponent's bar (the first number) must be 0 or negative, not {0}")]
    OpponentBarSign(i8),
    /// The mover's bar holds the opponent's checkers.
    #[error("the mover's bar (the second number) must be 0 or positive, not {0}")]
    MoverBarSign(i8),
    /// The mover has too many checkers.
    #[error("the mover has {0} checkers, but a side has at most 15")]
    MoverCheckers(u16),
    /// The opponent has too many checkers.
    #[error("the opponent has {0} checkers, but a side has at most 15")]
    OpponentCheckers(u16),
    /// A point number above 25.
    #[error("a point is numbered 0 to 25, not {0}")]
    Point(u8),
    /// A point that is given twice.
    #[error("point {0} is given twice")]
    DuplicatePoint(u8),
}

/// The checkers, seen by the player about to move, who goes from point 24 down to point 1.
///
/// The mover's checkers count as positive and the opponent's as negative.
///
/// ```
/// use pegs_and_pips::backgammon::Position;
///
/// let position = Position::OPENING;
/// assert_eq!((position.at(24), position.at(19)), (2, -5));
/// assert_eq!(position.pips(), 167);
/// assert_eq!(position.flipped(), position);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(16))] // A copy at an odd offset would stall the vector load that follows it.
pub struct Position {
    /// The 26 numbers of the input line, padded with zeros to fill vector registers.
    slots: [i8; 32],
}

/// What each step adds to a position, by step code, so that applying a step is a vector addition.
static STEP_DELTAS: [Position; Step::CODE_COUNT] = build_step_deltas(false);
/// The same for a step of the opponent.
static OPPONENT_STEP_DELTAS: [Position; Step::CODE_COUNT] = build_step_deltas(true);

const fn build_step_deltas(is_opponent: bool) -> [Position; Step::CODE_COUNT] {
    let mut deltas = [Position::EMPTY; Step::CODE_COUNT];
    let mut code = 0;
    while code < Step::CODE_COUNT {
        if let Some(step) = Step::from_code(code) {
            let (sign, from, to, hit_bar) = if is_opponent {
                (-1, BAR - step.from(), BAR - step.to(), BAR)
            } else {
                (1, step.from(), step.to(), OPPONENT_BAR)
            };
            let slots = &mut deltas[code].slots;
            slots[get_track_slot(from)] = -sign;
            slots[get_track_slot(hit_bar)] = -sign * step.hits() as i8;
            if step.to() != OFF {
                slots[get_track_slot(to)] = sign * (1 + step.hits() as i8);
            }
        }
        code += 1;
    }
    deltas
}

/// The slot of an index of [`Position::to_track`].
const fn get_track_slot(index: u8) -> usize {
    if index == OPPONENT_BAR { 0 } else { get_slot(index) as usize }
}

impl Position {
    pub(super) const EMPTY: Self = Self { slots: [0; 32] };

    /// The start of a game.
    pub const OPENING: Self = Self::from_symmetric_stacks(&[(24, 2), (13, 5), (8, 3), (6, 5)]);

    /// The start of Nackgammon.
    pub const NACKGAMMON: Self =
        Self::from_symmetric_stacks(&[(24, 2), (23, 2), (13, 4), (8, 3), (6, 4)]);

    /// The start of Hypergammon, in which each side has three checkers.
    pub const HYPERGAMMON: Self = Self::from_symmetric_stacks(&[(24, 1), (23, 1), (22, 1)]);

    /// The position with these `(point, count)` pairs, in the mover's numbering. The opponent's
    /// counts are negative. Point 25 is the mover's bar, and point 0 the opponent's.
    ///
    /// ```
    /// use pegs_and_pips::backgammon::Position;
    ///
    /// let position = Position::from_points([(6, 2), (19, -3), (0, -1)])?;
    /// assert_eq!((position.at(6), position.at(19), position.opponent_bar()), (2, -3, 1));
    /// # Ok::<(), pegs_and_pips::backgammon::BadPosition>(())
    /// ```
    ///
    /// # Errors
    /// If a point exceeds 25 or is given twice, and as for [`Self::new`].
    pub fn from_points(pairs: impl IntoIterator<Item = (u8, i8)>) -> Result<Self, BadPosition> {
        let mut track = [None; 26];
        for (point, count) in pairs {
            let entry = track.get_mut(usize::from(point)).ok_or(BadPosition::Point(point))?;
            if entry.replace(count).is_some() {
                return Err(BadPosition::DuplicatePoint(point));
            }
        }
        Self::from_track(track.map(Option::unwrap_or_default))
    }

    /// Both sides with the same `(point, checkers)`, each in its own numbering.
    pub(crate) const fn from_symmetric_stacks(mut stacks: &[(u8, i8)]) -> Self {
        let mut position = Self::EMPTY;
        while let [(point, checkers), rest @ ..] = stacks {
            position.slots[get_slot(*point) as usize] = *checkers;
            position.slots[get_slot(25 - *point) as usize] = -*checkers;
            stacks = rest;
        }
        position
    }

    /// The position of the assignment's 26 numbers: the opponent's bar, the mover's bar, then
    /// points 24 down to 1.
    ///
    /// # Errors
    /// If a bar has the wrong sign, or a side has more than 15 checkers.
    #[inline]
    pub fn new(numbers: [i8; 26]) -> Result<Self, BadPosition> {
        Self::validate_numbers(&numbers)?;
        Ok(Self::from_valid_numbers(&numbers))
    }

    #[inline(always)]
    pub(crate) fn validate_numbers(numbers: &[i8; 26]) -> Result<(), BadPosition> {
        let [own, opposing] = Self::from_valid_numbers(numbers).count_checkers_by_side();
        if numbers[0] > 0 {
            Err(BadPosition::OpponentBarSign(numbers[0]))
        } else if numbers[1] < 0 {
            Err(BadPosition::MoverBarSign(numbers[1]))
        } else if own > CHECKERS.into() {
            Err(BadPosition::MoverCheckers(own))
        } else if opposing > CHECKERS.into() {
            Err(BadPosition::OpponentCheckers(opposing))
        } else {
            Ok(())
        }
    }

    /// `numbers` must have passed [`Self::validate_numbers`].
    #[inline(always)]
    pub(crate) fn from_valid_numbers(numbers: &[i8; 26]) -> Self {
        // Copying 26 bytes and then reading them as a vector would stall the processor.
        dispatch!(Level::baseline(), simd => {
            let low = i8x16::from_slice(simd, &numbers[..16]);
            let high = i8x16::from_slice(simd, &numbers[10..]).slide::<6>(i8x16::splat(simd, 0));
            Self { slots: low.combine(high).into() }
        })
    }

    /// Like [`Self::new`], for numbers in the order of [`Self::track`].
    #[inline]
    pub(crate) fn from_track(track: [i8; 26]) -> Result<Self, BadPosition> {
        Self::new(convert_slot_order(track))
    }

    /// The 26 numbers that [`Self::new`] takes.
    #[inline]
    pub fn numbers(&self) -> [i8; 26] {
        array::from_fn(|index| self.slots[index])
    }

    /// The counts by point number, with the opponent's bar at 0 and the mover's at 25.
    #[inline]
    pub(crate) fn to_track(self) -> [i8; 26] {
        convert_slot_order(self.numbers())
    }

    /// The checkers on a point from 1 to 24, or the mover's on [`BAR`]. Elsewhere it is 0.
    #[inline]
    pub fn at(&self, point: u8) -> i8 {
        if point <= BAR { self.slots[usize::from(get_slot(point))] } else { 0 }
    }

    /// The same position as the opponent sees it.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        let mut reversed = Self::EMPTY;
        reversed.slots[0] = self.slots[1];
        reversed.slots[1] = self.slots[0];
        reverse_points(&self.slots[2..26], &mut reversed.slots[2..26]);
        Self { slots: array::from_fn(|index| -reversed.slots[index]) }
    }

    /// How many pips the mover needs to bear everything off.
    pub fn pips(&self) -> u32 {
        (1..=BAR).map(|point| u32::from(point) * self.at(point).max(0) as u32).sum()
    }

    /// How many of the mover's 15 checkers have left the board.
    pub fn borne_off(&self) -> u8 {
        CHECKERS - self.count_checkers_by_side()[0] as u8
    }

    /// How many of the opponent's checkers are on the bar. The mover's are `at(BAR)`.
    pub fn opponent_bar(&self) -> u8 {
        self.slots[0].unsigned_abs()
    }

    /// How many pips the opponent needs to bear everything off.
    pub fn opponent_pips(&self) -> u32 {
        self.flipped().pips()
    }

    /// How many of the opponent's 15 checkers have left the board.
    pub fn opponent_borne_off(&self) -> u8 {
        CHECKERS - self.count_checkers_by_side()[1] as u8
    }

    /// Whether some checker has yet to pass one of the other side's. If none has, it is a race.
    pub fn has_contact(&self) -> bool {
        let track = self.to_track();
        let rearmost = track.iter().rposition(|&count| count > 0).unwrap_or(0);
        track[..rearmost].iter().any(|&count| count < 0)
    }

    /// Whether either side has borne off its last checker.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.get_points_above(0).is_empty() || self.get_points_above(-1) == PointSet(u32::MAX)
    }

    /// The position after `play`, which must be legal here.
    #[inline]
    pub(crate) fn apply_unchecked(&self, play: Play) -> Self {
        self.add_step_deltas(&STEP_DELTAS, play)
    }

    /// The position after the opponent makes `play`, which must be legal in the flipped position.
    #[inline]
    pub(super) fn apply_opponent_play(&self, play: Play) -> Self {
        self.add_step_deltas(&OPPONENT_STEP_DELTAS, play)
    }

    #[inline]
    fn add_step_deltas(&self, deltas: &[Self; Step::CODE_COUNT], play: Play) -> Self {
        let [a, b, c, d] = play.get_padded_steps().map(|step| &deltas[step.get_code()].slots);
        Self {
            slots: array::from_fn(|slot| self.slots[slot] + a[slot] + b[slot] + c[slot] + d[slot]),
        }
    }

    /// Moves a checker regardless of the rules. Returns `None` if `from` has no checker or `to`
    /// is closed.
    pub(crate) fn force_move(mut self, from: u8, to: u8) -> Option<Self> {
        if self.at(from) <= 0 || self.at(to) < -1 {
            return None;
        }
        let hit_count = i8::from(self.at(to) == -1);
        self.slots[usize::from(get_slot(from))] -= 1;
        self.slots[0] -= hit_count;
        if to != OFF {
            self.slots[usize::from(get_slot(to))] += 1 + hit_count;
        }
        Some(self)
    }

    /// The checkers of both sides that are still in play.
    pub(crate) fn count_checkers(&self) -> usize {
        self.count_checkers_by_side().into_iter().map(usize::from).sum()
    }

    /// The points whose count is above `count`.
    #[inline(always)]
    pub(super) fn get_points_above(&self, count: i8) -> PointSet {
        // The baseline level is a constant, so there is no run-time dispatch.
        dispatch!(Level::baseline(), simd => {
            PointSet(i8x32::load_array(simd, self.slots).simd_gt(count).to_bitmask() as u32)
        })
    }

    /// The checkers of the mover and of the opponent, on the board and the bar.
    #[inline(always)]
    fn count_checkers_by_side(&self) -> [u16; 2] {
        dispatch!(Level::baseline(), simd => {
            let slots = i8x32::load_array(simd, self.slots);
            let (own, opposing) = (slots.max(0).unsigned_abs(), slots.min(0).unsigned_abs());
            [own.pairwise_widening_add().reduce_sum(), opposing.pairwise_widening_add().reduce_sum()]
        })
    }
}

/// Converts between the order of [`Position::numbers`] and that of [`Position::to_track`].
#[inline]
fn convert_slot_order(counts: [i8; 26]) -> [i8; 26] {
    let mut reversed = [counts[0]; 26];
    reversed[1] = counts[25];
    reverse_points(&counts[1..25], &mut reversed[2..]);
    reversed
}

/// Copies the 24 points in reverse, eight bytes at a time, which `slice::reverse` does not do.
#[inline]
fn reverse_points(from: &[i8], to: &mut [i8]) {
    for (from, to) in from.as_chunks::<8>().0.iter().rev().zip(to.as_chunks_mut::<8>().0) {
        *to = u64::from_le_bytes(from.map(i8::cast_unsigned)).to_be_bytes().map(u8::cast_signed);
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        for half in self.slots.as_chunks::<16>().0 {
            state.write_u128(u128::from_ne_bytes(half.map(i8::cast_unsigned)));
        }
    }
}
