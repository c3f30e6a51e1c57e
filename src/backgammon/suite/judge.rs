//! Judging a program's output for a batch of situations, by its moves alone.

use std::ops::ControlFlow::{Break, Continue};

use super::presentation::find_layout_error;
use super::shrink::generate_shrink_candidates;
use crate::backgammon::grading::{AnswerNotation, FaultClass, FindingKind, Grader};
use crate::backgammon::notation::answers::{Answer, AnswerKind, Delimiter, Segment, split_answers};
use crate::backgammon::notation::plays::listing;
use crate::backgammon::{Format, Picture, Record, Situation};
use crate::harness::{End, Input, Judge, Judgement, Run, Verdict};
use crate::text::{OutputBuffer, split_lines};

/// An example names at most this many faults.
const MAX_FAULTS: usize = 3;

pub struct ListingJudge {
    pub notation: AnswerNotation,
    pub format: Format,
}

struct OwnedAnswer {
    kind: AnswerKind,
    text: Vec<u8>,
}

impl Judge for ListingJudge {
    type Case = Situation;
    type Cause = FaultClass;

    const RUN_BUDGET: usize = 88;

    /// A pass has no moves by which to count it, so the cases with no legal play run apart.
    fn get_batch_key(&self, case: &Situation) -> Option<u8> {
        Some(u8::from(case.count_plays() == 0))
    }

    fn build_input(&self, cases: &[Situation]) -> Input {
        Input {
            stdin: cases.iter().map(|&case| Record::from(case).spell(self.format) + "\n").collect(),
            ..Input::default()
        }
    }

    fn format_expected_output(&self, cases: &[Situation], run: Option<&Run>) -> String {
        let answers = run.map_or_default(|run| read_answers(&run.stdout, Delimiter::LineEnd));
        let lists_positions = self.notation == AnswerNotation::Any
            && answers.iter().any(|answer| answer.kind == AnswerKind::Positions);
        OutputBuffer::build_string(|out| {
            for case in cases {
                if lists_positions {
                    listing::write_positions(&case.plays(), out)
                } else {
                    listing::write_plays(case, out)
                }
            }
        })
    }

    fn draw_case(&self, case: &Situation) -> String {
        Picture::new(*case).to_string()
    }

    fn judge_run(&self, cases: &[Situation], run: &Run) -> Judgement<FaultClass> {
        let output = get_answered_output(run);
        let mut judgement = self.judge_output(cases, run, Delimiter::Period);
        if judgement.verdicts.iter().any(|verdict| *verdict != Verdict::Accepted) {
            let alternative = self.judge_output(cases, run, Delimiter::LineEnd);
            judgement = std::cmp::max_by_key(alternative, judgement, rank_judgement);
        }
        let is_incomplete = |verdict: &Verdict<_>| matches!(verdict, Verdict::Incomplete { .. });
        let is_complete = self.is_clean_exit(run) && !judgement.verdicts.iter().any(is_incomplete);
        let layout_error = find_layout_error(output, cases.len(), is_complete);
        judgement.has_answer |= layout_error.is_none() && !output.is_empty();
        judgement.presentation_error = layout_error.or(judgement.presentation_error);
        judgement
    }

    fn generate_shrink_candidates(&self, case: &Situation) -> Vec<Situation> {
        generate_shrink_candidates(case)
    }

    /// The assignment specifies no exit status, so a failing one counts only with a stack trace.
    fn is_clean_exit(&self, run: &Run) -> bool {
        let stderr = String::from_utf8_lossy(&run.stderr);
        let has_stack_trace =
            ["Exception", "Traceback", "panicked"].iter().any(|word| stderr.contains(word));
        run.has_exited_normally() && (run.end == End::Exit(0) || !has_stack_trace)
    }
}

impl ListingJudge {
    fn judge_output(
        &self,
        cases: &[Situation],
        run: &Run,
        delimiter: Delimiter,
    ) -> Judgement<FaultClass> {
        let mut answers = read_answers(get_answered_output(run), delimiter);
        let is_pass_batch = cases[0].count_plays() == 0;
        // A program that loops at the end of its input prints extra answers.
        let judged_count = if run.has_exited_normally() { usize::MAX } else { cases.len() };
        if is_pass_batch
            && answers.iter().take(judged_count).all(|answer| answer.kind == AnswerKind::Pass)
        {
            return judge_passes(cases.len(), answers.len(), run);
        }
        // Passes are needed only to tell which case of a batch the moves belong to.
        if answers.len() != cases.len() {
            answers.retain(|answer| answer.kind != AnswerKind::Pass);
        }
        let has_answer = answers.iter().any(|answer| answer.kind != AnswerKind::Pass);
        let play_count: usize =
            answers.iter().map(|answer| answer.text.split(|&byte| byte == b';').count()).sum();
        if cases.len() > 1 || delimiter == Delimiter::Period {
            answers.truncate(judged_count);
        }
        if let ([_], [first, _, ..]) = (cases, &answers[..]) {
            let text =
                answers.iter().map(|answer| answer.text.as_slice()).collect::<Vec<_>>().join(&b';');
            answers = vec![OwnedAnswer { kind: first.kind, text }];
        }

        let (mut grader, mut presentation_error) = (Grader::new(self.notation), None);
        let mut verdicts: Vec<_> = cases
            .iter()
            .zip(&answers)
            .map(|(case, answer)| grade_case(&mut grader, case, answer, &mut presentation_error))
            .collect();
        if answers.len() != cases.len() {
            let accepted_count = verdicts
                .iter()
                .take(cases.len() - 1)
                .take_while(|verdict| **verdict == Verdict::Accepted)
                .count();
            verdicts.truncate(accepted_count);
            // Joining two answers can hide one play, but no way of splitting the output hides more.
            let min_play_count =
                cases.iter().map(|case| case.count_plays().saturating_sub(1)).sum::<usize>() + 1;
            if play_count < min_play_count || !self.is_clean_exit(run) {
                verdicts.push(Verdict::Incomplete {
                    message: "every legal play must be listed".into(),
                });
            }
            verdicts.resize(cases.len(), Verdict::Undetermined);
            presentation_error = None;
        }
        Judgement { verdicts, presentation_error, has_answer }
    }
}

/// Prefers the reading that accepts more cases, and then the one that decides more.
fn rank_judgement(judgement: &Judgement<FaultClass>) -> (usize, usize) {
    let count_verdicts = |is_counted: fn(&Verdict<FaultClass>) -> bool| {
        judgement.verdicts.iter().filter(|verdict| is_counted(verdict)).count()
    };
    (
        count_verdicts(|verdict| *verdict == Verdict::Accepted),
        count_verdicts(|verdict| matches!(verdict, Verdict::WrongAnswer { .. })),
    )
}

/// Judges output without moves for `case_count` cases that have no legal play. That is correct,
/// unless the program failed before it printed a line or a pass for each.
fn judge_passes(case_count: usize, pass_count: usize, run: &Run) -> Judgement<FaultClass> {
    let answered_count = if run.end == End::Exit(0) {
        case_count
    } else {
        split_lines(get_answered_output(run)).count().max(pass_count)
    };
    let judge_case = |index| match index < answered_count {
        true => Verdict::Accepted,
        false => Verdict::Incomplete {
            message: "a situation with no legal play is answered by a period".into(),
        },
    };
    Judgement {
        verdicts: (0..case_count).map(judge_case).collect(),
        presentation_error: None,
        has_answer: false,
    }
}

/// Returns the verdict on the moves. If that accepts them, it stores the first presentation error.
fn grade_case(
    grader: &mut Grader,
    case: &Situation,
    answer: &OwnedAnswer,
    presentation_error: &mut Option<String>,
) -> Verdict<FaultClass> {
    let (mut faults, mut format_fault) = (Vec::new(), None);
    let answer = Answer { line: 0, kind: answer.kind, text: Ok(&answer.text), has_period: true };
    let _ = grader.grade_answer(case, &answer, |fault| {
        if fault.finding_kind() == FindingKind::WrongFormat {
            format_fault.get_or_insert(fault);
        } else if faults.len() < MAX_FAULTS {
            faults.push(fault);
        }
        Continue(())
    });
    let Some(first_fault) = faults.first() else {
        if presentation_error.is_none() {
            *presentation_error = format_fault.map(|fault| fault.format_message());
        }
        return Verdict::Accepted;
    };
    let messages: Vec<_> = faults.iter().map(|fault| fault.format_message()).collect();
    Verdict::WrongAnswer { cause: first_fault.classify(), message: messages.join("\n") }
}

/// The output without a last answer that a failure has cut short.
fn get_answered_output(run: &Run) -> &[u8] {
    if run.stdout.trim_ascii_end().ends_with(b".") {
        &run.stdout
    } else {
        run.get_complete_output()
    }
}

fn read_answers(output: &[u8], delimiter: Delimiter) -> Vec<OwnedAnswer> {
    let mut answers = Vec::new();
    // Reading from memory fails only on a line of over 1 GiB, which the output limit excludes.
    let _ = split_answers(output, delimiter, |segment| {
        match segment {
            Segment::Answer(Answer { kind: AnswerKind::BlankLine, .. })
            | Segment::OtherText { .. } => {}
            Segment::Answer(Answer { text: Err(_), .. }) => return Break(()),
            Segment::Answer(Answer { kind, text: Ok(text), .. }) => {
                answers.push(OwnedAnswer { kind, text: text.to_vec() })
            }
        }
        Continue(())
    });
    answers
}
