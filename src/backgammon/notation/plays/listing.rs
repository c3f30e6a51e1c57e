//! Writing plays in the assignment's notation, `24-18x-17;8-2,6-5.`, or as their resulting
//! positions.

use std::hint::select_unpredictable;
use std::{array, fmt};

use crate::backgammon::notation::situations::formats::lab;
use crate::backgammon::rules::{
    MoverBitboards, Play, PlaySink, Plays, Situation, Step, StepSet, generate_plays,
};
use crate::text::{InlineString, OutputBuffer};

/// The text of every step by step code, for each role that a step can have in its play.
struct StepStrings {
    /// `13-7`
    first: [InlineString; Step::CODE_COUNT],
    /// `,13-7`
    later: [InlineString; Step::CODE_COUNT],
    /// `-7`, because the step before ended on 13.
    chained: [InlineString; Step::CODE_COUNT],
}

static INNER_STEP_STRINGS: StepStrings = build_step_strings("");
static FINAL_STEP_STRINGS: StepStrings = build_step_strings(";");

const fn build_step_strings(suffix: &str) -> StepStrings {
    let empty = [InlineString::EMPTY; Step::CODE_COUNT];
    let mut table = StepStrings { first: empty, later: empty, chained: empty };
    let mut code = 0;
    while code < Step::CODE_COUNT {
        if let Some(step) = Step::from_code(code) {
            let from = step.from() as u16;
            table.later[code] =
                append_destination(InlineString::new(",").append_number(from), step, suffix);
            table.chained[code] = append_destination(InlineString::EMPTY, step, suffix);
            table.first[code] =
                append_destination(InlineString::EMPTY.append_number(from), step, suffix);
        }
        code += 1;
    }
    table
}

const fn append_destination(start: InlineString, step: Step, suffix: &str) -> InlineString {
    start
        .append("-")
        .append_number(step.to() as u16)
        .append(if step.hits() { "x" } else { "" })
        .append(suffix)
}

#[inline(always)]
fn get_step_string(table: &StepStrings, earlier_steps: &[Step], step: Step) -> InlineString {
    let strings = match earlier_steps.last() {
        None => &table.first,
        Some(&previous) => {
            select_unpredictable(step.is_chained_to(previous), &table.chained, &table.later)
        }
    };
    strings[step.get_code()]
}

struct ListingSink<'a>(&'a mut OutputBuffer);

impl PlaySink for ListingSink<'_> {
    #[inline(always)]
    fn add_plays<const N: usize>(&mut self, prefix: [Step; N], last_steps: StepSet) {
        let prefix_strings: [InlineString; N] = array::from_fn(|index| {
            get_step_string(&INNER_STEP_STRINGS, &prefix[..index], prefix[index])
        });
        self.0.write_with_cursor(|cursor| {
            for step in last_steps {
                let last_string = get_step_string(&FINAL_STEP_STRINGS, &prefix, step);
                cursor.push_prefixed_string(prefix_strings, last_string);
            }
        });
    }
}

/// Appends the answer line for `situation`.
#[inline(always)]
pub fn write_plays(situation: &Situation, out: &mut OutputBuffer) {
    let start = out.len();
    generate_plays(
        &MoverBitboards::new(&situation.position),
        situation.roll,
        &mut ListingSink(out),
    );
    // The period replaces the last play's semicolon.
    out.truncate(start.max(out.len().saturating_sub(1)));
    out.extend(b".\n");
}

/// Appends a line with the position after each of `plays`. A pass is a period.
pub fn write_positions(plays: &Plays, out: &mut OutputBuffer) {
    for (index, position) in plays.positions().enumerate() {
        out.extend(if index > 0 { b"; " } else { b"" });
        lab::write_line(&position, None, out);
    }
    out.extend(if plays.is_empty() { b".\n" } else { b"\n" });
}

#[inline]
pub fn write_play(play: &Play, out: &mut OutputBuffer) {
    let steps = play.steps();
    out.write_with_cursor(|cursor| {
        for (index, &step) in steps.iter().enumerate() {
            cursor.push_string(get_step_string(&INNER_STEP_STRINGS, &steps[..index], step));
        }
    });
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        OutputBuffer::format_with(f, |out| write_play(self, out))
    }
}
