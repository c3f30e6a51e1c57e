//! Steps, plays, and the ways in which they can break the rules.

use std::fmt;

use thiserror::Error;

use super::point_set::get_slot;
use super::{BAR, OFF, PointSet, Position, Roll};

/// One checker moved by one die.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step(
    /// One bit for a hit, five for the source's slot and three for the die: an index into tables.
    u16,
);

impl Step {
    pub(crate) const CODE_COUNT: usize = 512;
    /// Pads a short play. Every table has an empty entry for it.
    pub(crate) const NONE: Self = Self(0);

    /// The step from the highest of `sources`, which hits if that point is among `hitting_sources`.
    #[inline]
    pub(super) fn new(sources: PointSet, die: u8, hitting_sources: PointSet) -> Self {
        let slot = sources.0.trailing_zeros();
        Self(
            (2 * slot
                + (u32::from(die) << 6)
                + u32::from(hitting_sources.0 & sources.isolate_highest().0 != 0))
                as u16,
        )
    }

    pub(crate) const fn from_code(code: usize) -> Option<Self> {
        let step = Self(code as u16);
        if matches!((step.get_source_slot(), step.die()), (1..=25, 1..=6)) {
            Some(step)
        } else {
            None
        }
    }

    #[inline]
    pub(crate) const fn get_code(self) -> usize {
        self.0 as usize % Self::CODE_COUNT
    }

    #[inline]
    const fn get_source_slot(self) -> u8 {
        (self.0 >> 1) as u8 & 31
    }

    /// The point that the checker leaves, or [`BAR`].
    #[inline]
    pub const fn from(self) -> u8 {
        get_slot(self.get_source_slot())
    }

    /// The point that the checker reaches, or [`OFF`].
    #[inline]
    pub const fn to(self) -> u8 {
        self.from().saturating_sub(self.die())
    }

    /// The die used. When bearing off, it can exceed the distance.
    #[inline]
    pub const fn die(self) -> u8 {
        (self.0 >> 6) as u8 & 7
    }

    /// Whether the checker lands on a blot.
    #[inline]
    pub const fn hits(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub(crate) fn get_source(self) -> PointSet {
        PointSet(1 << self.get_source_slot())
    }

    /// Whether this step starts where `previous` ended.
    #[inline]
    pub(crate) fn is_chained_to(self, previous: Self) -> bool {
        self.get_source_slot() == previous.get_source_slot() + previous.die()
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut step = f.debug_struct("Step");
        step.field("from", &self.from()).field("die", &self.die());
        step.field("hits", &self.hits()).finish()
    }
}

/// The steps of one turn, in an order in which they can be made.
///
/// `Display` writes the assignment's notation, and [`Play::standard`] standard notation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Play([Step; 4]);

impl Play {
    /// The empty play, made by a player who cannot move.
    pub const PASS: Self = Self([Step::NONE; 4]);

    #[inline]
    pub(crate) fn new<const N: usize>(prefix: [Step; N], last_step: Step) -> Self {
        let mut play = Self::PASS;
        play.0[..N].copy_from_slice(&prefix);
        play.with_step(N, last_step)
    }

    /// This play with `step` as its step number `index`, counted from 0.
    #[inline]
    pub(super) fn with_step(self, index: usize, step: Step) -> Self {
        // Storing at a variable index and then loading the whole play would stall the processor.
        Self(std::array::from_fn(|other| if other == index { step } else { self.0[other] }))
    }

    /// Up to four steps; none for a pass.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.0[..self.0.iter().filter(|&&step| step != Step::NONE).count()]
    }

    /// Whether both plays leave the same position, as `24-18-13` and `24-19-13` do if neither hits.
    ///
    /// `==` compares the steps and their order.
    pub fn is_equivalent(self, other: Self) -> bool {
        Position::EMPTY.apply_unchecked(self) == Position::EMPTY.apply_unchecked(other)
    }

    #[inline]
    pub(crate) fn get_hit_points(self) -> PointSet {
        let hits =
            self.0.map(|step| step.get_source().shift_forward(step.die()).mask_if(step.hits()));
        hits.into_iter().fold(PointSet::EMPTY, |union, hit| union | hit)
    }

    #[inline]
    pub(crate) fn get_padded_steps(self) -> [Step; 4] {
        self.0
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.steps()).finish()
    }
}

/// The rule that a play breaks.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalPlay {
    /// The mover has no checker on this point.
    #[error("there is no checker to move on {}", format_source(*.0))]
    NoChecker(u8),
    /// Another checker moves while one is on the bar.
    #[error("the bar must be cleared first")]
    BarFirst,
    /// Two or more opposing checkers hold this point.
    #[error("point {0} is closed")]
    Closed(u8),
    /// A checker is borne off too early.
    #[error("a checker is still outside the home board")]
    NotAllHome,
    /// This die is larger than needed, and a higher point is occupied.
    #[error("the {0} cannot bear off from there while a higher point is occupied")]
    HigherChecker(u8),
    /// A move, from the first point to the second, does not go forwards.
    #[error("a checker only moves forwards, not from {0} to {1}")]
    Backwards(u8, u8),
    /// The dice do not give the move from the first point to the second.
    #[error("the dice do not take a checker from {} {}", format_source(*.0), format_destination(*.1))]
    NotRolled(u8, u8),
    /// A move is left when the dice are used up.
    #[error("there are more moves than dice")]
    TooManyMoves,
    /// A die is left unplayed although both can be used.
    #[error("both dice can be played")]
    BothDice,
    /// This many steps of a double can be made, and fewer are.
    #[error("the double can be played {0} times")]
    WholeDouble(u8),
    /// Only one die can be played, and it has to be this one.
    #[error("the {0} must be played")]
    MustPlay(u8),
    /// The blot on this point is hit without an `x`.
    #[error("the hit on point {0} is not marked")]
    UnmarkedHit(u8),
    /// A hit is marked on this point, where there is no blot.
    #[error("a hit is marked, but the move {} hits nothing", format_destination(*.0))]
    FalseHit(u8),
    /// The only route of a joined move hits the blot on this point.
    #[error("the move hits on point {0} on its way, so that stop must be written")]
    HitOnTheWay(u8),
    /// This step can be made, but then the other die cannot, and some other step lets both be played.
    #[error("that step leaves a die unplayed, although both can be played")]
    DeadEnd,
    /// The dice have not been rolled, or the game is over.
    #[error("there is no roll to play")]
    NoRoll,
    /// A move needs several dice, and so must be made or written as several steps.
    #[error("the move from {} {} takes {step_count} steps, one for each die", format_source(*.from), format_destination(*.to))]
    SeveralSteps {
        /// The source point.
        from: u8,
        /// The destination point.
        to: u8,
        /// The number of dice that the move needs.
        step_count: u8,
    },
    /// The roll written before the play differs from the situation's.
    #[error("the play is written for the roll {written}, but the roll is {rolled}")]
    WrongRoll {
        /// The roll in the text.
        written: Roll,
        /// The roll of the situation.
        rolled: Roll,
    },
}

fn format_source(point: u8) -> String {
    if point == BAR { "the bar".into() } else { format!("point {point}") }
}

fn format_destination(point: u8) -> String {
    if point == OFF { "off the board".into() } else { format!("to point {point}") }
}
