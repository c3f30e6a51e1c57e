//! Grading paired answers in batches, and reporting the findings in file order.

use std::collections::VecDeque;
use std::io;
use std::ops::{ControlFlow, Range};
use std::thread::{self, JoinHandle};

use super::{AnswerNotation, Fault, Finding, Grade};
use crate::backgammon::grading::Grader;
use crate::backgammon::notation::answers::Answer;
use crate::backgammon::rules::Situation;
use crate::text::Excerpt;

/// A batch of this size takes about a millisecond, far longer than starting its thread.
const BATCH_BYTES: usize = 256 << 10;

/// A situation and its line.
pub type NumberedSituation = (u64, Situation);

enum Entry {
    /// The answer's text is at `text_range` in the batch.
    Pair {
        situation: NumberedSituation,
        answer: Answer<'static>,
        text_range: Range<usize>,
    },
    Finding(Finding),
}

#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    text: Vec<u8>,
    correct_count: u64,
}

impl Batch {
    /// Counts and removes the correct pairs. The findings of the others are generated later and
    /// one at a time, since one answer can have thousands.
    fn remove_correct_pairs(mut self, notation: AnswerNotation) -> Self {
        let (mut grader, entry_count) = (Grader::new(notation), self.entries.len());
        self.entries.retain(|entry| match entry {
            Entry::Pair { situation, answer, text_range } => !grader
                .is_correct(&situation.1, &attach_text(answer, &self.text[text_range.clone()])),
            Entry::Finding(_) => true,
        });
        self.correct_count = (entry_count - self.entries.len()) as u64;
        self
    }
}

fn attach_text<'a>(answer: &Answer<'_>, text: &'a [u8]) -> Answer<'a> {
    Answer { text: answer.text.map(|_| text), ..*answer }
}

/// Builds a [`Grade`], and calls `on_finding` for each finding until it breaks.
pub struct GradeBuilder<F> {
    on_finding: F,
    notation: AnswerNotation,
    thread_count: usize,
    batch: Batch,
    running_batches: VecDeque<JoinHandle<Batch>>,
    grade: Grade,
    is_stopped: bool,
}

impl<F: FnMut(Finding) -> ControlFlow<()>> GradeBuilder<F> {
    pub fn new(notation: AnswerNotation, thread_count: usize, on_finding: F) -> Self {
        let (batch, running_batches, grade) = Default::default();
        Self {
            on_finding,
            notation,
            thread_count,
            batch,
            running_batches,
            grade,
            is_stopped: false,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn add_pair(
        &mut self,
        situation: NumberedSituation,
        answer: &Answer<'_>,
    ) -> io::Result<()> {
        let start = self.batch.text.len();
        if start == 0 {
            self.batch.text.reserve(BATCH_BYTES);
        }
        self.batch.text.extend_from_slice(answer.text.unwrap_or_default());
        self.grade.situations += 1;
        self.add_entry(Entry::Pair {
            situation,
            answer: attach_text(answer, b""),
            text_range: start..self.batch.text.len(),
        })
    }

    /// Adds a finding about pairing.
    pub fn add_finding(&mut self, finding: Finding) -> io::Result<()> {
        self.grade.situations += match finding.fault {
            Fault::MissingAnswer => 1,
            Fault::Unpaired { situations, .. } => situations as u64,
            _ => 0,
        };
        self.add_entry(Entry::Finding(finding))
    }

    pub fn add_other_text(&mut self, line: u64, text: &[u8]) {
        if let Some(Finding { fault: Fault::OtherText(_, line_count), .. }) =
            &mut self.grade.other_text
        {
            *line_count += 1;
        } else {
            self.grade.other_text = Some(Finding {
                line,
                situation: None,
                fault: Fault::OtherText(Excerpt::new(text), 1),
            });
        }
    }

    pub fn finish(mut self) -> Grade {
        let last_batch = std::mem::take(&mut self.batch).remove_correct_pairs(self.notation);
        self.join_batches(0);
        self.report_batch(last_batch);
        if self.notation == AnswerNotation::Lab
            && let Some(finding) = self.grade.other_text.take()
        {
            self.report_finding(finding);
        }
        self.grade
    }

    /// The error is a failure to start a thread.
    fn add_entry(&mut self, entry: Entry) -> io::Result<()> {
        self.batch.entries.push(entry);
        if self.batch.text.len() + size_of_val(self.batch.entries.as_slice()) < BATCH_BYTES {
            return Ok(());
        }
        let (batch, notation) = (std::mem::take(&mut self.batch), self.notation);
        // A batch with a very long answer is graded in this thread, to bound memory.
        if self.thread_count > 1 && batch.text.len() < 4 * BATCH_BYTES {
            self.join_batches(self.thread_count);
            self.running_batches.push_back(
                thread::Builder::new().spawn(move || batch.remove_correct_pairs(notation))?,
            );
        } else {
            self.join_batches(0);
            self.report_batch(batch.remove_correct_pairs(notation));
        }
        Ok(())
    }

    /// Reports the oldest running batches until `remaining_count` are left.
    fn join_batches(&mut self, remaining_count: usize) {
        while self.running_batches.len() > remaining_count
            && let Some(handle) = self.running_batches.pop_front()
        {
            self.report_batch(
                handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
    }

    fn report_batch(&mut self, batch: Batch) {
        self.grade.right += batch.correct_count;
        let mut grader = Grader::new(self.notation);
        for entry in batch.entries {
            match entry {
                Entry::Finding(finding) => self.report_finding(finding),
                Entry::Pair { situation, answer, text_range } => {
                    let answer = attach_text(&answer, &batch.text[text_range]);
                    let _ = grader.grade_answer(&situation.1, &answer, |fault| {
                        self.report_finding(Finding {
                            line: answer.line,
                            situation: Some(situation),
                            fault,
                        });
                        if self.is_stopped {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        }
                    });
                }
            }
        }
    }

    fn report_finding(&mut self, finding: Finding) {
        *self.grade.findings.entry(finding.fault.kind()).or_default() += 1;
        if !self.is_stopped {
            self.is_stopped = (self.on_finding)(finding).is_break();
        }
    }
}
