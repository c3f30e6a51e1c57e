//! Judging one run of the assignment's program, by its boards and verdicts alone.

use std::fmt;

use super::case::{Case, GameCase, Mode};
use super::output::{Comparison, ExpectedItem, OutputItem, OutputLine, compare_output};
use crate::conway::{self, IllegalJump, Picture, Reply};
use crate::harness::{Input, Judge, Judgement, Run, Verdict};
use crate::text::{Excerpt, normalize_to_ascii};

/// The rule that a part of the output follows from.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputRule {
    InitialBoard,
    LegalMove,
    IllegalMove(IllegalJump),
    SolvingMove,
    NothingAfterSolving,
    NothingAfterInput,
    CheckedUnfinished,
    CheckedIllegal(IllegalJump),
    CheckedSolved,
}

impl fmt::Display for OutputRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InitialBoard => f.write_str("the board is printed at the start"),
            Self::LegalMove => f.write_str(
                "it is legal, so the piece jumped over is removed and the new board is printed",
            ),
            Self::IllegalMove(reason) => write!(
                f,
                "it is illegal, as {reason}, so \"illegal move\" is printed and nothing changes"
            ),
            Self::SolvingMove => f.write_str(
                "it solves the puzzle, so the board is printed, and then the number of legal moves",
            ),
            Self::NothingAfterSolving => f.write_str(
                "once a piece is in row 0 the puzzle is solved, and no more moves are read",
            ),
            Self::NothingAfterInput => {
                f.write_str("the program stops at the end of its input, and prints nothing more")
            }
            Self::CheckedUnfinished => f.write_str(
                "no move is illegal and the puzzle is not solved, \
                 so the resulting board is printed",
            ),
            Self::CheckedIllegal(reason) => write!(
                f,
                "it is illegal, as {reason}; \
                 the message has its position, from 1, and the board before it"
            ),
            Self::CheckedSolved => {
                f.write_str("a piece reaches row 0, so only \"SOLVED\" is printed")
            }
        }
    }
}

/// A correct output, with the reason for each of its items.
#[derive(Default)]
struct ExpectedOutput {
    text: String,
    items: Vec<ExpectedItem>,
    /// The rule and the move index for each item, and then for the end of the output.
    reasons: Vec<(OutputRule, Option<usize>)>,
}

impl ExpectedOutput {
    fn add_text(&mut self, text: &str, reason: (OutputRule, Option<usize>)) {
        self.text += text;
        self.add_items(text, reason);
    }

    fn add_items(&mut self, text: &str, reason: (OutputRule, Option<usize>)) {
        for item in text.lines().filter_map(|line| OutputLine::new(line).parse_item()) {
            self.items.push(ExpectedItem { item, optional_length: 0 });
            self.reasons.push(reason);
        }
    }

    fn from_interactive_case(case: &GameCase) -> Self {
        let (mut output, mut game) = (Self::default(), case.start_game());
        output.add_text(&game.to_string(), (OutputRule::InitialBoard, None));
        for (index, &jump) in case.moves.iter().enumerate() {
            if game.is_solved() {
                break;
            }
            let legality = game.board().check(jump);
            let reply = Reply::to_move(&mut game, jump).to_string();
            let rule = match legality {
                Err(reason) => OutputRule::IllegalMove(reason),
                Ok(()) if game.is_solved() => OutputRule::SolvingMove,
                Ok(()) => OutputRule::LegalMove,
            };
            output.add_text(&reply, (rule, Some(index)));
            if legality.is_err() {
                // Printing the unchanged board again is only a presentation error.
                let first_row_index = output.items.len();
                output.add_items(&game.to_string(), (rule, Some(index)));
                output.items[first_row_index].optional_length = game.board().height();
            }
        }
        let end_rule = if game.is_solved() {
            OutputRule::NothingAfterSolving
        } else {
            OutputRule::NothingAfterInput
        };
        output.reasons.push((end_rule, None));
        output
    }

    /// The assignment leaves open whether the moves after a solving one are checked.
    fn from_check_case(case: &GameCase, checks_after_solving: bool) -> Self {
        let (mut output, mut game) = (Self::default(), case.start_game());
        let verdict = game.play_moves(case.moves.iter().copied(), !checks_after_solving);
        let reason = match verdict {
            conway::Verdict::Solved => (OutputRule::CheckedSolved, None),
            conway::Verdict::Unfinished => (OutputRule::CheckedUnfinished, None),
            conway::Verdict::Illegal { index, reason } => {
                (OutputRule::CheckedIllegal(reason), Some(index))
            }
        };
        output.add_text(&Reply::from_verdict(&game, verdict, &case.moves).to_string(), reason);
        output.reasons.push(reason);
        output
    }

    /// Every output that the assignment allows, that of `conway` itself first.
    fn list_alternatives(case: &GameCase) -> Vec<Self> {
        match case.mode {
            Mode::Check => {
                vec![Self::from_check_case(case, false), Self::from_check_case(case, true)]
            }
            _ => vec![Self::from_interactive_case(case)],
        }
    }
}

pub struct ProgramJudge;

impl Judge for ProgramJudge {
    type Case = Case;
    type Cause = OutputRule;

    const RUN_BUDGET: usize = 400;

    fn get_batch_key(&self, _: &Case) -> Option<u8> {
        None
    }

    fn build_input(&self, cases: &[Case]) -> Input {
        match &cases[0] {
            Case::Valid(case) => case.build_input(),
            Case::Invalid(input) => input.clone(),
        }
    }

    fn format_expected_output(&self, cases: &[Case], _: Option<&Run>) -> String {
        match &cases[0] {
            Case::Valid(case) => ExpectedOutput::list_alternatives(case).swap_remove(0).text,
            Case::Invalid(_) => String::new(),
        }
    }

    fn draw_case(&self, case: &Case) -> String {
        match case {
            Case::Valid(case) => Picture::new(&case.start_game()).to_string(),
            Case::Invalid(_) => String::new(),
        }
    }

    fn judge_run(&self, cases: &[Case], run: &Run) -> Judgement<OutputRule> {
        match &cases[0] {
            Case::Valid(case) => judge_game(case, run),
            Case::Invalid(_) => Judgement {
                verdicts: vec![Verdict::Accepted],
                presentation_error: None,
                has_answer: false,
            },
        }
    }

    fn generate_shrink_candidates(&self, case: &Case) -> Vec<Case> {
        match case {
            Case::Valid(case) => {
                case.generate_shrink_candidates().into_iter().map(Case::Valid).collect()
            }
            Case::Invalid(_) => Vec::new(),
        }
    }
}

/// An unterminated last line is either a presentation error or was cut short by a failure.
fn judge_game(case: &GameCase, run: &Run) -> Judgement<OutputRule> {
    let judgement = judge_output(case, run, &run.stdout);
    if judgement.verdicts == [Verdict::Accepted] || run.get_complete_output() == run.stdout {
        return judgement;
    }
    judge_output(case, run, run.get_complete_output())
}

fn judge_output(case: &GameCase, run: &Run, stdout: &[u8]) -> Judgement<OutputRule> {
    let output = String::from_utf8_lossy(stdout).replace("\r\n", "\n");
    let lines: Vec<_> =
        String::from_utf8_lossy(&normalize_to_ascii(stdout)).lines().map(OutputLine::new).collect();
    let (width, has_exited) = (case.start_game().board().width(), run.has_exited_normally());
    let is_significant = |item: &OutputItem| match item {
        OutputItem::BoardRow(row) => row.len() == width,
        OutputItem::Solved => case.mode == Mode::Check,
        OutputItem::IllegalMove(_) | OutputItem::MoveCount(_) => true,
    };
    let alternatives = ExpectedOutput::list_alternatives(case);
    let compare =
        |expected: &ExpectedOutput| match compare_output(&lines, &expected.items, is_significant) {
            // What a program prints while it fails to exit is judged by the rows about exiting.
            Comparison::DiffersAt(index) if index == expected.items.len() && !has_exited => {
                Comparison::Equal
            }
            comparison => comparison,
        };
    let (index, is_cut_short) =
        match alternatives.iter().find(|expected| matches!(compare(expected), Comparison::Equal)) {
            Some(expected) => {
                let presentation_error = find_first_difference(&output, &expected.text, has_exited);
                return Judgement {
                    verdicts: vec![Verdict::Accepted],
                    presentation_error,
                    has_answer: true,
                };
            }
            None => match compare(&alternatives[0]) {
                Comparison::EndsAt(index) => (index, !has_exited),
                Comparison::DiffersAt(index) => (index, false),
                Comparison::Equal => (0, false),
            },
        };
    let (rule, move_index) = alternatives[0].reasons[index];
    let message = format!(
        "{}{rule}",
        move_index.map_or_default(|index| format!("move {}, {}: ", index + 1, case.moves[index]))
    );
    let verdict = if is_cut_short {
        Verdict::Incomplete { message }
    } else {
        Verdict::WrongAnswer { cause: rule, message }
    };
    let exact_output: String =
        lines.iter().filter_map(OutputLine::parse_item).map(|item| format!("{item}\n")).collect();
    Judgement {
        verdicts: vec![verdict],
        presentation_error: find_first_difference(&output, &exact_output, true),
        has_answer: false,
    }
}

/// Compares `output` with the exact text of what it says. Unless it `is_complete`, it may be
/// longer.
fn find_first_difference(output: &str, expected: &str, is_complete: bool) -> Option<String> {
    if output == expected || (!is_complete && output.starts_with(expected)) {
        return None;
    }
    let (mut actual_lines, mut expected_lines) =
        (output.split_inclusive('\n'), expected.split_inclusive('\n'));
    let quote = |line: Option<&str>| {
        line.map_or("the end of the output".into(), |line| {
            format!("\"{}\"", Excerpt::new(line.as_bytes()))
        })
    };
    (1..).find_map(|number| {
        let (actual, expected) = (actual_lines.next(), expected_lines.next());
        (actual != expected).then(|| {
            format!(
                "the output must be exactly as specified, \
                 but at line {number} it has {} where {} is expected",
                quote(actual),
                quote(expected)
            )
        })
    })
}
