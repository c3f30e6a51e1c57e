//! Testing the assignment's C++ class through a driver, with expected results from our engine.

mod judge;
mod operation;
mod scripts;

use self::judge::{Check, ClassJudge, ScriptCase};
pub use self::operation::Member;
use self::operation::{Operation, Statement};
use self::scripts::{Script, ScriptGenerator};
use crate::harness::{Example, Program, Report, RowKind, RowSpec, run_suite};

pub const DRIVER_SOURCE: &str = include_str!("driver.cpp");
const WARNINGS_ROW: &str = "compiles without warnings";

/// What compiling a class has shown.
pub struct CompiledClass {
    /// The compiler's output for `conway.cpp`.
    pub warnings: String,
    /// Each member that the driver cannot call, with the compiler's output.
    pub missing_members: Vec<(Member, String)>,
}

struct ClassRow {
    name: &'static str,
    required_members: &'static [Member],
    check: Check,
    scripts: Vec<Script>,
}

pub fn list_row_names() -> Vec<&'static str> {
    [WARNINGS_ROW].into_iter().chain(build_rows(0).iter().map(|row| row.name)).collect()
}

/// Tests the class that `driver` was compiled with.
pub fn run_class_suite<P: Program>(
    seed: u64,
    class: &CompiledClass,
    driver: &mut P,
) -> Result<Report, P::Error> {
    let rows = build_rows(seed);
    let build_spec = |row: &ClassRow| {
        let scripts = row.scripts.iter().filter_map(|script| class.adapt_script(script));
        RowSpec {
            name: row.name,
            kind: RowKind::Output,
            cases: scripts.map(|script| ScriptCase { script, check: row.check }).collect(),
        }
    };
    let specs: Vec<_> = rows.iter().map(build_spec).collect();
    let report = run_suite(&ClassJudge, driver, &[], &specs)?;

    let build_example = |rule| Example { rule, ..Example::default() };
    let warnings_example = (!class.warnings.is_empty()).then(|| {
        build_example(format!(
            "-Wall -pedantic -std=c++11 must give no warning\n{}",
            class.warnings
        ))
    });
    let mut examples = vec![(WARNINGS_ROW, warnings_example)];
    for ((row, spec), (name, example)) in rows.iter().zip(&specs).zip(report.iter_examples()) {
        let is_needed =
            |member: &Member| row.required_members.contains(member) || spec.cases.is_empty();
        let example = match class.missing_members.iter().find(|(member, _)| is_needed(member)) {
            Some((member, log)) => Some(build_example(format!(
                "this row needs {}, and a call to it does not compile or link\n{log}",
                member.get_name()
            ))),
            // The driver's own input and output would not help a student.
            None => example.map(|Example { rule, board, stderr, .. }| Example {
                rule,
                board,
                stderr,
                ..Example::default()
            }),
        };
        examples.push((name, example));
    }
    Ok(Report::from_examples(examples))
}

impl CompiledClass {
    fn has_member_for(&self, statement: &Statement) -> bool {
        self.missing_members.iter().all(|(member, _)| statement.get_member() != Some(*member))
    }

    /// Drops the queries that the class lacks. Returns `None` if it lacks another member of `script`.
    fn adapt_script(&self, script: &Script) -> Option<Script> {
        let mut adapted = Vec::new();
        for statement @ Statement(target, operation) in script {
            let insertion = Statement(*target, Operation::InsertIntoStream);
            match operation {
                _ if self.has_member_for(statement) => adapted.push(statement.clone()),
                Operation::ToString if self.has_member_for(&insertion) => adapted.push(insertion),
                Operation::ToString
                | Operation::InsertIntoStream
                | Operation::TotalMoves
                | Operation::IsSolved
                | Operation::IsLegalMove(_) => {}
                _ => return None,
            }
        }
        Some(adapted)
    }
}

fn build_rows(seed: u64) -> Vec<ClassRow> {
    use Member::*;
    let generator = ScriptGenerator::new(seed);
    let build_row = |name, required_members, check, scripts| ClassRow {
        name,
        required_members,
        check,
        scripts,
    };
    let mut rows = vec![
        build_row(
            "constructors",
            &[DefaultConstructor, StreamConstructor],
            Check::Results,
            generator.build_constructor_scripts(),
        ),
        build_row(
            "legal moves",
            &[IsLegalMove],
            Check::Results,
            generator.build_legality_scripts(),
        ),
        build_row(
            "making moves and counting them",
            &[MakeMove, TotalMoves],
            Check::Results,
            generator.build_move_scripts(),
        ),
        build_row("solved", &[IsSolved], Check::Results, generator.build_solved_scripts()),
        build_row(
            "printing",
            &[ToString, StreamInsertion],
            Check::ExactResults,
            generator.build_printing_scripts(),
        ),
        build_row(
            "copying",
            &[CopyConstructor, CopyAssignment],
            Check::Results,
            generator.build_copy_scripts(),
        ),
        build_row(
            "moving",
            &[MoveConstructor, MoveAssignment],
            Check::Results,
            generator.build_moving_scripts(),
        ),
    ];
    let all_scripts: Vec<_> = rows.iter().flat_map(|row| row.scripts.clone()).collect();
    // A read off the board must not keep leaks from being measured.
    let is_off_board_query = |Statement(_, operation): &Statement| match operation {
        Operation::IsLegalMove(indices) | Operation::MakeMove(indices) => {
            indices.iter().any(|index| !(0..4).contains(index))
        }
        _ => false,
    };
    let leak_scripts = all_scripts
        .iter()
        .map(|script| {
            script.iter().filter(|statement| !is_off_board_query(statement)).cloned().collect()
        })
        .collect();
    rows.push(build_row("no memory error", &[], Check::Memory, all_scripts));
    rows.push(build_row("no leak", &[], Check::Leak, leak_scripts));
    rows
}
