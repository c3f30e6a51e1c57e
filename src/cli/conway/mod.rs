//! The `conway` program.

mod args;
mod assignment;
mod class;
mod interactive;
mod save_file;
mod solve;
mod tui;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;

use self::args::{Args, Command, ShowArgs, play_moves};
use super::test_command::{Runner, TestOptions, TestStage, Workspace, run_tests};
use super::{Application, ExitStatus, output};
use crate::conway::test::Suite;
use crate::conway::{BadPicture, Picture, full_army, generate, seed_from_text, smallest_army};

const APPLICATION: Application = Application { name: "conway" };

/// Runs the program.
pub fn main() -> ExitCode {
    APPLICATION.run_main(run_command)
}

fn run_command(args: Args) -> Result<ExitStatus> {
    match args.command {
        Some(Command::Solve(solve_args)) => return solve::solve_puzzle(&solve_args),
        Some(Command::Show(show_args)) => return show_game(&show_args),
        Some(Command::Test { class, class_wrapper, options }) => {
            let class_wrapper = class.then(|| class_wrapper.map_or_default(|wrapper| wrapper.0));
            return test_submissions(&options, class_wrapper);
        }
        Some(Command::Army { level, full: true }) => output::print_text(full_army(level)?.file())?,
        Some(Command::Army { level, full: false }) => match smallest_army(level) {
            Ok(army) => output::print_text(army.file())?,
            Err(reason) => return Ok(APPLICATION.report_failure(reason)),
        },
        Some(Command::Generate { moves, seed }) => print_new_puzzle(moves, seed.as_deref())?,
        Some(Command::Play { puzzle, save, moves }) => {
            interactive::play_game(&puzzle, &moves, save.as_deref())?
        }
        Some(Command::Edit { puzzle, path }) => interactive::edit_board(&puzzle, path.as_deref())?,
        Some(Command::Manual(manual)) => manual.print_manual(Args::command())?,
        None if args.interactive => assignment::play_lines(args.board.load_board()?)?,
        None => assignment::check_moves(&args.board, &args.moves)?,
    }
    Ok(ExitStatus::Success)
}

fn print_new_puzzle(move_count: usize, seed_text: Option<&str>) -> Result<()> {
    let seed =
        seed_text.map_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000, seed_from_text);
    let board = generate(move_count, seed)?;
    if seed_text.is_none() {
        APPLICATION.print_diagnostic(format_args!("--seed {seed} gives this puzzle again"));
    }
    output::print_text(board.file())
}

/// Draws the moves up to the first illegal one, so that the picture shows why it is illegal.
fn show_game(args: &ShowArgs) -> Result<ExitStatus> {
    let (moves, mut game) = (args.moves.parse_moves()?, args.puzzle.load_game()?);
    let illegal_move_message = play_moves(&mut game, &moves);
    let picture = Picture::new(&game).with_weights(args.weights);
    if args.svg {
        let mut out = output::lock_stdout();
        match if args.steps {
            picture.write_steps_svg(&mut out)
        } else {
            picture.write_svg(&mut out)
        } {
            Ok(()) => output::ignore_broken_pipe(out.flush())?,
            Err(BadPicture::Write(error)) => output::ignore_broken_pipe(Err(error))?,
            Err(error) => return Err(error).context("--svg"),
        }
    } else {
        output::print_coloured(picture.coloured(true))?;
    }
    Ok(illegal_move_message
        .map_or(ExitStatus::Success, |message| APPLICATION.report_failure(message)))
}

/// The class is tested if there is a `class_wrapper`, which may be empty.
fn test_submissions(
    options: &TestOptions,
    class_wrapper: Option<Vec<OsString>>,
) -> Result<ExitStatus> {
    let (suite, mut stages) = (Suite { seed: options.seed }, Vec::new());
    if !options.command.is_empty() {
        let run_suite = move |workspace: &mut Workspace<'_>| {
            suite.run(&mut Runner::new(workspace, &options.command))
        };
        stages.push(TestStage { rows: suite.rows(), run_suite: Box::new(run_suite) });
    }
    if let Some(wrapper) = class_wrapper {
        stages.push(class::create_class_stage(options.seed, wrapper)?);
    }
    run_tests(APPLICATION, options, &stages)
}
