//! The ways in which an answer can be wrong.

use std::fmt;
use std::mem::{Discriminant, discriminant};

use crate::backgammon::notation::plays::BadPlay;
use crate::backgammon::notation::situations::BadSituation;
use crate::backgammon::rules::{BAR, IllegalPlay, OFF, Play, Position};
use crate::text::{Excerpt, LineTooLong, format_count, impl_names};

/// What is wrong with an answer. `Display` gives the rule, and each excerpt is from the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// No listed play reaches the position that this one does.
    MissingPlay(Play),
    /// A list of positions lacks this one, which this play reaches.
    MissingPosition(Position, Play),
    /// A play that breaks a rule, or has a wrong hit mark.
    Illegal(Excerpt, IllegalPlay),
    /// A position that is reached only by breaking this rule.
    IllegalPosition(Position, IllegalPlay),
    /// A legal position, but seen from the opponent's side.
    OpponentView(Position),
    /// A position that no legal play reaches.
    Unreachable(Position),
    /// Text that is not a play.
    Unreadable(Excerpt, BadPlay),
    /// Text that is not a position, in a list of positions.
    NotAPosition(Excerpt, BadSituation),
    /// An answer of over 16 MiB.
    TooLong(LineTooLong),
    /// An answer without a final period, where the assignment's notation is required.
    NoPeriod,
    /// An answer in another notation, where the assignment's is required.
    NotLab(Excerpt),
    /// The first text that belongs to no answer, and the number of lines that have such text.
    OtherText(Excerpt, u64),
    /// A situation with no answer.
    MissingAnswer,
    /// An answer with no situation.
    ExtraAnswer(Excerpt),
    /// A range that starts here, in which the numbers of situations and answers differ.
    Unpaired {
        /// The number of situations.
        situations: usize,
        /// The line of the last of them.
        last_line: u64,
        /// The number of answers.
        answers: usize,
    },
}

/// The category under which a finding is counted. `Display` gives its name in reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// A reachable position is not listed.
    MissingPlay,
    /// A play or a position breaks a rule.
    IllegalPlay,
    /// A hit is not marked, or a mark hits nothing.
    WrongHitMark,
    /// Part of an answer cannot be parsed.
    UnreadableAnswer,
    /// A presentation error.
    WrongFormat,
    /// A situation has no answer.
    MissingAnswer,
    /// An answer has no situation.
    ExtraAnswer,
    /// Answers cannot be paired with situations.
    UnpairedAnswers,
}

impl_names!(FindingKind {
    MissingPlay => "missing play",
    IllegalPlay => "illegal play",
    WrongHitMark => "wrong hit mark",
    UnreadableAnswer => "unreadable answer",
    WrongFormat => "wrong format",
    MissingAnswer => "missing answer",
    ExtraAnswer => "extra answer",
    UnpairedAnswers => "unpaired answers",
});

/// Groups the faults that are likely to come from the same bug.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultClass {
    BrokenRule(Discriminant<IllegalPlay>),
    MissingPlay { enters: bool, hits: bool, bears_off: bool, step_count: usize },
    Other(Discriminant<Fault>),
}

impl Fault {
    /// Every name that [`kind`](Self::kind) returns.
    pub const KINDS: [&str; 8] = {
        let mut names = [""; FindingKind::ALL.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = FindingKind::ALL[index].as_str();
            index += 1;
        }
        names
    };

    /// The name of the [`finding_kind`](Self::finding_kind).
    pub fn kind(&self) -> &'static str {
        self.finding_kind().as_str()
    }

    /// The category under which this fault is counted.
    pub fn finding_kind(&self) -> FindingKind {
        match self {
            Self::MissingPlay(_) | Self::MissingPosition(..) => FindingKind::MissingPlay,
            Self::Illegal(_, IllegalPlay::UnmarkedHit(_) | IllegalPlay::FalseHit(_)) => {
                FindingKind::WrongHitMark
            }
            Self::Illegal(..)
            | Self::IllegalPosition(..)
            | Self::OpponentView(_)
            | Self::Unreachable(_) => FindingKind::IllegalPlay,
            Self::Unreadable(..) | Self::NotAPosition(..) | Self::TooLong(_) => {
                FindingKind::UnreadableAnswer
            }
            Self::NoPeriod | Self::NotLab(_) | Self::OtherText(..) => FindingKind::WrongFormat,
            Self::MissingAnswer => FindingKind::MissingAnswer,
            Self::ExtraAnswer(_) => FindingKind::ExtraAnswer,
            Self::Unpaired { .. } => FindingKind::UnpairedAnswers,
        }
    }

    /// The play, position or text at fault, escaped for printing.
    pub fn subject(&self) -> Option<String> {
        let subject = match self {
            Self::MissingPlay(play) => play.to_string(),
            Self::MissingPosition(position, _)
            | Self::IllegalPosition(position, _)
            | Self::OpponentView(position)
            | Self::Unreachable(position) => position.to_string(),
            Self::Illegal(text, _)
            | Self::Unreadable(text, _)
            | Self::NotAPosition(text, _)
            | Self::NotLab(text)
            | Self::OtherText(text, _)
            | Self::ExtraAnswer(text) => text.to_string(),
            Self::TooLong(_) | Self::NoPeriod | Self::MissingAnswer | Self::Unpaired { .. } => {
                return None;
            }
        };
        Some(subject).filter(|subject| !subject.is_empty())
    }

    /// Formats the fault as `kind subject: rule`.
    pub(crate) fn format_message(&self) -> String {
        let subject = self.subject().map_or_default(|subject| format!(" {subject}"));
        format!("{}{subject}: {self}", self.kind())
    }

    pub(crate) fn classify(&self) -> FaultClass {
        match self {
            Self::Illegal(_, rule) | Self::IllegalPosition(_, rule) => {
                FaultClass::BrokenRule(discriminant(rule))
            }
            Self::MissingPlay(play) | Self::MissingPosition(_, play) => FaultClass::MissingPlay {
                enters: play.steps().iter().any(|step| step.from() == BAR),
                hits: play.steps().iter().any(|step| step.hits()),
                bears_off: play.steps().iter().any(|step| step.to() == OFF),
                step_count: play.steps().len(),
            },
            other => FaultClass::Other(discriminant(other)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingPlay(_) => {
                f.write_str("it is legal, and no listed play reaches its position")
            }
            Self::MissingPosition(_, play) => {
                write!(f, "the legal play {play} reaches this position, which is not listed")
            }
            Self::Illegal(_, rule) | Self::IllegalPosition(_, rule) => rule.fmt(f),
            Self::OpponentView(_) => f.write_str(
                "the positions are from the opponent's side; \
                 write them from the side of the player who rolled",
            ),
            Self::Unreachable(_) => f.write_str("no legal play reaches this position"),
            Self::Unreadable(_, error) => error.fmt(f),
            Self::NotAPosition(_, error) => error.fmt(f),
            Self::TooLong(error) => error.fmt(f),
            Self::NoPeriod => f.write_str("an answer must end with a period"),
            Self::NotLab(_) => f.write_str(
                "the assignment writes every step, those from the bar first, \
                 as in 25-22x-21;25-24,8-5. and a pass as a period alone",
            ),
            Self::OtherText(_, line_count) => {
                write!(
                    f,
                    "text that is no answer, on {}",
                    format_count(*line_count as usize, "line")
                )
            }
            Self::MissingAnswer => f.write_str("this situation has no answer"),
            Self::ExtraAnswer(_) => f.write_str("it belongs to no situation"),
            Self::Unpaired { situations, last_line, answers } => write!(
                f,
                "{} cannot be paired with the {} up to line {last_line} of the data, \
                 so none is graded",
                format_count(*answers, "answer"),
                format_count(*situations, "situation"),
            ),
        }
    }
}
