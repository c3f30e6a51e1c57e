//! Applying an [`Alignment`] to a stream of answers.

use std::io;
use std::iter::Peekable;
use std::ops::ControlFlow;

use super::align::{Alignment, Gap};
use super::grade::{GradeBuilder, NumberedSituation};
use super::{Fault, Finding, Grade};
use crate::backgammon::notation::answers::{Answer, AnswerKind, Segment};
use crate::text::Excerpt;

/// Pairs each answer with its situation. `situations` yields `None` for a bad line.
pub struct AnswerPairer<'a, S, F> {
    alignment: &'a Alignment,
    gaps: Peekable<std::slice::Iter<'a, Gap>>,
    situations: S,
    builder: GradeBuilder<F>,
    answer_index: usize,
    previous_answer_line: u64,
}

impl<'a, S, F> AnswerPairer<'a, S, F>
where
    S: Iterator<Item = io::Result<Option<NumberedSituation>>>,
    F: FnMut(Finding) -> ControlFlow<()>,
{
    pub fn new(alignment: &'a Alignment, situations: S, builder: GradeBuilder<F>) -> Self {
        Self {
            alignment,
            gaps: alignment.gaps.iter().peekable(),
            situations,
            builder,
            answer_index: 0,
            previous_answer_line: 1,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.builder.is_stopped()
    }

    pub fn add_segment(&mut self, segment: Segment<'_>) -> io::Result<()> {
        match segment {
            Segment::OtherText { line, text } => self.builder.add_other_text(line, text),
            Segment::Answer(answer)
                if answer.kind == AnswerKind::BlankLine && !self.alignment.counts_blank_lines => {}
            Segment::Answer(answer) => {
                self.add_answer(&answer)?;
                self.answer_index += 1;
                self.previous_answer_line = answer.line;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Grade> {
        self.report_missing_answers(usize::MAX)?;
        Ok(self.builder.finish())
    }

    fn add_answer(&mut self, answer: &Answer<'_>) -> io::Result<()> {
        let index = self.answer_index;
        while let Some(gap) = self.gaps.next_if(|gap| gap.answers.end <= index) {
            if gap.answers.is_empty() {
                self.report_missing_answers(gap.situations.len())?;
            }
        }
        match self.gaps.peek().copied().filter(|gap| gap.answers.contains(&index)) {
            Some(gap) if gap.situations.is_empty() => self.report_extra_answer(answer),
            Some(gap) if gap.answers.start == index => self.report_unpaired_gap(gap, answer.line),
            Some(_) => Ok(()),
            None => match self.read_situation()? {
                Some(Some(situation)) => self.builder.add_pair(situation, answer),
                // The answer to a bad line is not graded.
                Some(None) => Ok(()),
                None => self.report_extra_answer(answer),
            },
        }
    }

    fn read_situation(&mut self) -> io::Result<Option<Option<NumberedSituation>>> {
        let counts_bad_lines = self.alignment.counts_bad_lines;
        self.situations.find(|item| counts_bad_lines || !matches!(item, Ok(None))).transpose()
    }

    fn report_missing_answers(&mut self, max_count: usize) -> io::Result<()> {
        for _ in 0..max_count {
            let Some(situation) = self.read_situation()?.filter(|_| !self.is_stopped()) else {
                break;
            };
            self.builder.add_finding(Finding {
                line: self.previous_answer_line,
                situation,
                fault: Fault::MissingAnswer,
            })?;
        }
        Ok(())
    }

    fn report_extra_answer(&mut self, answer: &Answer<'_>) -> io::Result<()> {
        let fault =
            answer.text.map_or_else(Fault::TooLong, |text| Fault::ExtraAnswer(Excerpt::new(text)));
        self.builder.add_finding(Finding { line: answer.line, situation: None, fault })
    }

    fn report_unpaired_gap(&mut self, gap: &Gap, line: u64) -> io::Result<()> {
        let first_situation = self.read_situation()?.flatten();
        let mut last_situation = first_situation;
        for _ in 1..gap.situations.len() {
            last_situation = self.read_situation()?.flatten();
        }
        let last_line = last_situation.map_or(0, |(line, _)| line);
        let fault = Fault::Unpaired {
            situations: gap.situations.len(),
            last_line,
            answers: gap.answers.len(),
        };
        self.builder.add_finding(Finding { line, situation: first_situation, fault })
    }
}
