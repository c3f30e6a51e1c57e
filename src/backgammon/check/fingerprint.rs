//! Fingerprints of answers that need no position, so that a diff can align answers with situations.
//!
//! Each point has a random key, and a play is hashed by how it changes the sum of the keys under
//! the mover's checkers, which is independent of notation. Only the least and the greatest hash of
//! an answer count, in two orders, so order, duplicates and most faults do not change its fingerprint.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::backgammon::grading::positions::parse_positions;
use crate::backgammon::notation::answers::{Answer, AnswerKind};
use crate::backgammon::notation::plays::PlayParser;
use crate::backgammon::notation::situations::Tokenizer;
use crate::backgammon::rules::{BAR, OFF, Plays, Position, Situation, WrittenPlay};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u32);

impl Fingerprint {
    pub const PASS: Self = Self(0);
    pub const BLANK_LINE: Self = Self(1);
    /// A bad line of the situations.
    pub const BAD_LINE: Self = Self(2);
    const UNREADABLE: Self = Self(3);

    /// Returns `None` if there are no hashes.
    fn from_hashes(hashes: impl Iterator<Item = u32>) -> Option<Self> {
        // The minimum of the complements stands for the maximum.
        let to_sort_keys = |hash: u32| {
            let [first, second] =
                [0x9e37_79b9, 0x85eb_ca6b].map(|factor| hash.wrapping_mul(factor));
            [first, !first, second, !second]
        };
        let extremes = hashes
            .map(to_sort_keys)
            .reduce(|a, b| std::array::from_fn(|index| a[index].min(b[index])))?;
        Some(Self((FixedState::default().hash_one(extremes) as u32).max(Self::UNREADABLE.0 + 1)))
    }
}

/// A random key for each point. That of [`OFF`] is 0, since a position does not list that point.
struct PointKeys([u32; 26]);

impl PointKeys {
    fn hash_moves(&self, moves: impl Iterator<Item = (u8, u8)>) -> u32 {
        moves.fold(0, |sum, (from, to)| {
            sum.wrapping_add(self.0[usize::from(to)]).wrapping_sub(self.0[usize::from(from)])
        })
    }

    fn hash_position(&self, position: &Position) -> u32 {
        let hash_point =
            |point: u8| self.0[usize::from(point)].wrapping_mul(position.at(point).max(0) as u32);
        (1..=BAR).map(hash_point).fold(0, u32::wrapping_add)
    }
}

pub struct FingerprintHasher {
    point_keys: PointKeys,
    plays: Plays,
    tokenizer: Tokenizer,
    /// The number of answers hashed that list positions, minus the number that list plays.
    position_answer_balance: i64,
}

impl FingerprintHasher {
    pub fn new() -> Self {
        let mut keys = std::array::from_fn(|point| FixedState::default().hash_one(point) as u32);
        keys[usize::from(OFF)] = 0;
        Self {
            point_keys: PointKeys(keys),
            plays: Plays::new(),
            tokenizer: Tokenizer::default(),
            position_answer_balance: 0,
        }
    }

    pub fn hash_answer(&mut self, answer: &Answer<'_>) -> Fingerprint {
        let text = answer.text.unwrap_or_default();
        let fingerprint = match answer.kind {
            AnswerKind::Pass => Some(Fingerprint::PASS),
            AnswerKind::BlankLine => Some(Fingerprint::BLANK_LINE),
            AnswerKind::Positions => {
                self.position_answer_balance += 1;
                let positions = parse_positions(text, &mut self.tokenizer)
                    .filter_map(|(_, position)| position.ok());
                Fingerprint::from_hashes(
                    positions.map(|position| self.point_keys.hash_position(&position)),
                )
            }
            AnswerKind::Plays => {
                self.position_answer_balance -= 1;
                let (mut parser, mut play) = (PlayParser::new(text), WrittenPlay::default());
                let hash_next_play =
                    || {
                        while parser.parse_next(&mut play)?.is_err() {}
                        Some(self.point_keys.hash_moves(
                            play.moves.iter().map(|written| (written.from, written.to)),
                        ))
                    };
                Fingerprint::from_hashes(std::iter::from_fn(hash_next_play))
            }
        };
        fingerprint.unwrap_or(Fingerprint::UNREADABLE)
    }

    /// The fingerprint of a correct answer, in the form of most answers hashed so far.
    pub fn hash_situation(&mut self, situation: &Situation) -> Fingerprint {
        self.plays.fill(situation);
        let lists_positions = self.position_answer_balance > 0;
        let base_hash =
            if lists_positions { self.point_keys.hash_position(&situation.position) } else { 0 };
        let hashes = self.plays.iter().map(|play| {
            let moves = play.steps().iter().map(|step| (step.from(), step.to()));
            base_hash.wrapping_add(self.point_keys.hash_moves(moves))
        });
        Fingerprint::from_hashes(hashes).unwrap_or(Fingerprint::PASS)
    }
}
