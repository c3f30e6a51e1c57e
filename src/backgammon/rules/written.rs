//! A parsed play that has not been validated.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::{Play, PointSet, Position, Roll, Step};

/// A move between two written points, each from 0 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WrittenMove {
    pub from: u8,
    pub to: u8,
    pub has_hit_mark: bool,
}

/// A play parsed from either notation, independent of any position.
///
/// [`Turn::resolve`](super::Turn::resolve) validates it in a situation, and
/// [`Play::is_equivalent`] compares two resolved plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct WrittenPlay {
    /// The capacity exceeds four, so that a play with too many moves is illegal, not unparsable.
    pub(crate) moves: ArrayVec<WrittenMove, { Self::MAX_MOVES }>,
    /// The roll written before the play, if any.
    pub(crate) roll: Option<Roll>,
    /// Whether one move may span several dice, as `13/6` does.
    pub(crate) may_join_steps: bool,
    pub(crate) may_omit_hit_marks: bool,
}

impl WrittenPlay {
    pub(crate) const MAX_MOVES: usize = 8;

    /// Sorts the rearmost move first, so that validation cannot depend on the written order.
    pub(crate) fn sort_moves(&mut self) {
        self.moves.sort_unstable_by_key(|&written_move| Reverse(written_move));
    }

    pub(crate) fn to_sorted(&self) -> Self {
        let mut sorted = self.clone();
        sorted.sort_moves();
        sorted
    }

    /// Applies the moves to `position`, legal or not. Also returns the number of moves that were
    /// skipped because no position can represent their result.
    pub(crate) fn force_moves(&self, mut position: Position) -> (Position, usize) {
        let mut skipped_count = 0;
        for WrittenMove { from, to, .. } in self.to_sorted().moves {
            match position.force_move(from, to) {
                Some(result) => position = result,
                None => skipped_count += 1,
            }
        }
        (position, skipped_count)
    }

    pub(super) fn get_destinations(&self) -> PointSet {
        let destinations =
            self.moves.iter().map(|written_move| PointSet::from_point(written_move.to));
        destinations.fold(PointSet::EMPTY, |union, destination| union | destination)
    }
}

impl From<Play> for WrittenPlay {
    fn from(play: Play) -> Self {
        let convert_step = |step: &Step| WrittenMove {
            from: step.from(),
            to: step.to(),
            has_hit_mark: step.hits(),
        };
        Self { moves: play.steps().iter().map(convert_step).collect(), ..Self::default() }
    }
}
