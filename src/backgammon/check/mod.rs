//! Grading a file of answers against its situations.
//!
//! ```
//! use std::io::Cursor;
//! use pegs_and_pips::backgammon::check::{Checker, Fault};
//!
//! let situations = Cursor::new("0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,0,0,0,0,-2; 5,2");
//! let mut faults = Vec::new();
//! let grade = Checker::new(situations).check(Cursor::new("6-1-0."), |finding| faults.push(finding.fault))?;
//! assert_eq!((grade.right, grade.situations), (0, 1));
//! assert_eq!(faults[0].to_string(), "point 1 is closed");
//! assert!(matches!(faults[1], Fault::MissingPlay(play) if play.to_string() == "6-4-0"));
//! # Ok::<(), pegs_and_pips::backgammon::check::ReadError>(())
//! ```

mod align;
mod finding;
mod fingerprint;
mod grade;
mod pairing;
mod top_findings;

use std::io::{self, Read, Seek};
use std::num::NonZero;
use std::ops::ControlFlow::{self, Break, Continue};

use thiserror::Error;

use self::align::{Alignment, AnswerFingerprints, choose_alignment};
pub use self::finding::{Finding, Grade};
use self::fingerprint::{Fingerprint, FingerprintHasher};
use self::grade::{GradeBuilder, NumberedSituation};
use self::pairing::AnswerPairer;
pub use self::top_findings::Digest;
pub use super::grading::{AnswerNotation, Fault, FindingKind};
use super::notation::answers::{AnswerKind, Delimiter, Segment, split_answers};
use super::{Item, Roll, SituationReader};

/// To bound memory, the diff takes at most this many answers and blank lines, and four more for
/// each situation.
const MAX_EXCESS_ANSWERS: usize = 1_000_000;

/// A failure to read one of the two files.
#[derive(Debug, Error)]
pub enum ReadError {
    /// The situations.
    #[error(transparent)]
    Situations(io::Error),
    /// The answers.
    #[error(transparent)]
    Answers(io::Error),
}

/// A file of situations, against which any number of files of answers can be graded.
///
/// Both files are read more than once, so that memory stays at a few bytes for each situation.
#[derive(Clone, Debug)]
pub struct Checker<S> {
    situations: S,
    roll: Option<Roll>,
    is_document: bool,
    notation: AnswerNotation,
    thread_count: usize,
}

impl<S: Read + Seek> Checker<S> {
    /// A checker for `situations`, which may be in any format.
    pub fn new(situations: S) -> Self {
        Self {
            situations,
            roll: None,
            is_document: false,
            notation: AnswerNotation::default(),
            thread_count: 1,
        }
    }

    /// Sets the roll of the positions that have none.
    #[must_use]
    pub fn with_roll(self, roll: Option<Roll>) -> Self {
        Self { roll, ..self }
    }

    /// Reads the situations as [`SituationReader::with_extraction`] does.
    #[must_use]
    pub fn with_extraction(self, is_document: bool) -> Self {
        Self { is_document, ..self }
    }

    /// Sets how answers may be written.
    #[must_use]
    pub fn with_notation(self, notation: AnswerNotation) -> Self {
        Self { notation, ..self }
    }

    /// Grades on `thread_count` threads. The default is 1, which starts none.
    #[must_use]
    pub fn with_threads(self, thread_count: NonZero<usize>) -> Self {
        Self { thread_count: thread_count.get(), ..self }
    }

    /// Grades `answers`, and calls `on_finding` for each finding in file order. A [`Digest`]
    /// selects the most useful few.
    ///
    /// # Errors
    /// If reading fails.
    pub fn check(
        &mut self,
        mut answers: impl Read + Seek,
        mut on_finding: impl FnMut(Finding),
    ) -> Result<Grade, ReadError> {
        // A correct file needs no alignment, and so only one pass.
        for delimiter in [Delimiter::LineEnd, Delimiter::Period] {
            let grade =
                self.grade_answers(&mut answers, &Alignment::new_in_order(delimiter), |_| {
                    Break(())
                })?;
            if grade.findings.is_empty() {
                return Ok(grade);
            }
        }
        let alignment = self.align_answers(&mut answers)?;
        self.grade_answers(&mut answers, &alignment, |finding| {
            on_finding(finding);
            Continue(())
        })
    }

    fn grade_answers(
        &mut self,
        answers: &mut (impl Read + Seek),
        alignment: &Alignment,
        on_finding: impl FnMut(Finding) -> ControlFlow<()>,
    ) -> Result<Grade, ReadError> {
        let builder = GradeBuilder::new(self.notation, self.thread_count, on_finding);
        let mut pairer = AnswerPairer::new(alignment, self.read_situations()?, builder);
        let mut result = Ok(());
        read_answers(answers, alignment.delimiter, |segment| {
            result = pairer.add_segment(segment);
            if result.is_err() || pairer.is_stopped() { Break(()) } else { Continue(()) }
        })?;
        result.and_then(|()| pairer.finish()).map_err(ReadError::Situations)
    }

    fn align_answers(&mut self, answers: &mut (impl Read + Seek)) -> Result<Alignment, ReadError> {
        let max_stored_count = 4 * self.read_situations()?.count() + MAX_EXCESS_ANSWERS;
        let (mut hasher, mut readings) = (FingerprintHasher::new(), Vec::new());
        for delimiter in [Delimiter::LineEnd, Delimiter::Period] {
            let (mut fingerprints, mut answer_count, mut period_count) = (Vec::new(), 0, 0);
            read_answers(answers, delimiter, |segment| {
                if let Segment::Answer(answer) = segment {
                    answer_count += usize::from(answer.kind != AnswerKind::BlankLine);
                    period_count += usize::from(answer.has_period);
                    if fingerprints.len() <= max_stored_count {
                        fingerprints.push(hasher.hash_answer(&answer));
                    }
                }
                Continue(())
            })?;
            let fingerprints = (fingerprints.len() <= max_stored_count).then_some(fingerprints);
            readings.insert(0, AnswerFingerprints { delimiter, fingerprints, answer_count });
            // If each line ends with its only period, both delimiters give the same answers.
            if period_count == answer_count && answer_count > 0 {
                break;
            }
        }
        let mut situations = Vec::new();
        for item in self.read_situations()? {
            let situation = item.map_err(ReadError::Situations)?;
            situations.push(
                situation.map_or(Fingerprint::BAD_LINE, |(_, situation)| {
                    hasher.hash_situation(&situation)
                }),
            );
        }
        Ok(choose_alignment(&situations, &readings))
    }

    /// Reads the situations from the start, with `None` for each bad line.
    fn read_situations(
        &mut self,
    ) -> Result<impl Iterator<Item = io::Result<Option<NumberedSituation>>>, ReadError> {
        self.situations.rewind().map_err(ReadError::Situations)?;
        let reader = SituationReader::new(&mut self.situations)
            .with_roll(self.roll)
            .with_extraction(self.is_document);
        Ok(reader.filter_map(|item| match item {
            Ok((line, Item::Record(record))) => {
                Some(Ok(record.situation().ok().map(|situation| (line, situation))))
            }
            Ok((_, Item::Bad(_))) => Some(Ok(None)),
            Ok((_, Item::Title)) => None,
            Err(error) => Some(Err(error)),
        }))
    }
}

fn read_answers(
    answers: &mut (impl Read + Seek),
    delimiter: Delimiter,
    on_segment: impl FnMut(Segment<'_>) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    answers
        .rewind()
        .and_then(|()| split_answers(answers, delimiter, on_segment))
        .map_err(ReadError::Answers)
}
