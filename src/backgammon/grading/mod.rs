//! Grading one answer, by the rules and by the positions that it reaches. `check` and `test` share it.

mod fault;
pub mod positions;

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{Level, dispatch};
use foldhash::HashSet;

pub use self::fault::{Fault, FaultClass, FindingKind};
use self::positions::{explain_unreachable_position, parse_positions};
use super::notation::answers::{Answer, AnswerKind};
use super::notation::plays::{PlayParser, listing};
use super::notation::situations::Tokenizer;
use super::rules::{
    IllegalPlay, Play, PlayValidator, Plays, Position, Situation, WrittenPlay, validate_hit_marks,
};
use crate::text::{Excerpt, OutputBuffer, impl_names};

/// How answers may be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AnswerNotation {
    /// Only as the assignment specifies, with every hit marked and no other text.
    Lab,
    /// Also in standard notation or as the resulting positions, and among other text.
    #[default]
    Any,
}

impl_names!(AnswerNotation { Lab => "lab", Any => "any" });

/// Grades answers, reusing its buffers.
#[derive(Default)]
pub struct Grader {
    notation: AnswerNotation,
    reached_positions: HashSet<Position>,
    /// Whether the current answer departs from the assignment's notation.
    has_other_notation: bool,
    plays: Plays,
    listing: OutputBuffer,
    tokenizer: Tokenizer,
}

impl Grader {
    pub fn new(notation: AnswerNotation) -> Self {
        Self { notation, ..Self::default() }
    }

    pub fn is_correct(&mut self, situation: &Situation, answer: &Answer<'_>) -> bool {
        self.grade_answer(situation, answer, |_| Break(())).is_continue()
    }

    /// Calls `on_fault` for each fault of `answer`, until it breaks.
    pub fn grade_answer(
        &mut self,
        situation: &Situation,
        answer: &Answer<'_>,
        mut on_fault: impl FnMut(Fault) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let text = match answer.text {
            Ok(text) if answer.has_period && self.equals_listing(situation, text) => {
                return Continue(());
            }
            Ok(text) => text,
            Err(error) => return on_fault(Fault::TooLong(error)),
        };
        self.reached_positions.clear();
        self.has_other_notation = answer.kind == AnswerKind::Positions;
        if answer.kind == AnswerKind::Positions {
            self.grade_positions(situation, text, &mut on_fault)?;
        } else {
            self.grade_plays(situation, text, &mut on_fault)?;
        }
        if self.reached_positions.len() < situation.count_plays() {
            self.plays.fill(situation);
            for (&play, position) in self.plays.iter().zip(self.plays.positions()) {
                match answer.kind {
                    _ if self.reached_positions.contains(&position) => {}
                    AnswerKind::Positions => on_fault(Fault::MissingPosition(position, play))?,
                    _ => on_fault(Fault::MissingPlay(play))?,
                }
            }
        }
        match self.notation {
            AnswerNotation::Lab if self.has_other_notation => {
                on_fault(Fault::NotLab(Excerpt::new(text)))
            }
            AnswerNotation::Lab if !answer.has_period => on_fault(Fault::NoPeriod),
            _ => Continue(()),
        }
    }

    /// Many answers equal the listing's own text, and comparing is ten times as fast as parsing.
    fn equals_listing(&mut self, situation: &Situation, text: &[u8]) -> bool {
        self.listing.clear();
        dispatch!(Level::new(), _ => listing::write_plays(situation, &mut self.listing));
        self.listing.as_bytes().strip_suffix(b".\n") == Some(text)
    }

    fn grade_plays(
        &mut self,
        situation: &Situation,
        text: &[u8],
        on_fault: &mut impl FnMut(Fault) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let validator = PlayValidator::new(situation);
        let (mut parser, mut written) = (PlayParser::new(text), WrittenPlay::default());
        self.has_other_notation |= memchr::memchr2(b'?', b'!', text).is_some();
        while let Some(parse_result) = parser.parse_next(&mut written) {
            if let Err(error) = parse_result {
                on_fault(Fault::Unreadable(Excerpt::new(parser.get_play_text()), error))?;
                continue;
            }
            self.has_other_notation |= written.may_join_steps;
            written.may_omit_hit_marks &= self.notation == AnswerNotation::Any;
            // A pass that stands alone is graded by the plays that are missing.
            if written.moves.is_empty() && parser.get_play_text().len() == text.len() {
                continue;
            }
            let result = match validator.validate_moves(&written) {
                Ok(play) => self.add_legal_play(situation, &written, play),
                Err(rule) => {
                    // An omitted stop, or a bar move that is not first, is a presentation error.
                    let relaxed = WrittenPlay { may_join_steps: true, ..written.to_sorted() };
                    let relaxed_result = validator.validate_moves(&relaxed);
                    self.has_other_notation |= relaxed_result.is_ok();
                    match relaxed_result {
                        Ok(play) => self.add_legal_play(situation, &written, play),
                        Err(relaxed_rule) if matches!(rule, IllegalPlay::SeveralSteps { .. }) => {
                            Err(relaxed_rule)
                        }
                        Err(_) => Err(rule),
                    }
                }
            };
            if let Err(rule) = result {
                on_fault(Fault::Illegal(Excerpt::new(parser.get_play_text()), rule))?;
            }
        }
        Continue(())
    }

    /// Records the position that `play` reaches, and validates the hit marks of `written`.
    #[inline]
    fn add_legal_play(
        &mut self,
        situation: &Situation,
        written: &WrittenPlay,
        play: Play,
    ) -> Result<(), IllegalPlay> {
        self.reached_positions.insert(situation.position.apply_unchecked(play));
        validate_hit_marks(written, play)
    }

    fn grade_positions(
        &mut self,
        situation: &Situation,
        text: &[u8],
        on_fault: &mut impl FnMut(Fault) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.plays.fill(situation);
        let legal_positions: HashSet<_> =
            self.plays.successors().map(|successor| successor.flipped()).collect();
        let mut has_opponent_view = false;
        for (text, parse_result) in parse_positions(text, &mut self.tokenizer) {
            match parse_result {
                Ok(position) if legal_positions.contains(&position) => {
                    self.reached_positions.insert(position);
                }
                Ok(position) if legal_positions.contains(&position.flipped()) => {
                    self.reached_positions.insert(position.flipped());
                    if !has_opponent_view {
                        has_opponent_view = true;
                        on_fault(Fault::OpponentView(position))?;
                    }
                }
                Ok(position) => {
                    on_fault(match explain_unreachable_position(situation, &position) {
                        Some(rule) => Fault::IllegalPosition(position, rule),
                        None => Fault::Unreachable(position),
                    })?
                }
                Err(error) => on_fault(Fault::NotAPosition(Excerpt::new(text), error))?,
            }
        }
        Continue(())
    }
}
