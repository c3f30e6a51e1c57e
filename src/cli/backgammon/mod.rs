//! The `backgammon` program.

mod args;
mod check;
mod diagnostics;
mod json;
mod list;
mod listing_writer;
mod ordered_writer;
mod perft;
mod replay;
mod report;
mod value_enums;

use std::num::NonZero;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::CommandFactory;

use self::args::{Args, Command, DiceOption};
use self::diagnostics::describe_bad_situation;
use self::listing_writer::OutputMode;
use super::test_command::{Runner, TestStage, Workspace, run_tests};
use super::{Application, ExitStatus, output};
use crate::backgammon::test::Suite;
use crate::backgammon::{BadSituation, Picture, Position, Record, Situations, Turn, WrittenPlay};

const APPLICATION: Application = Application { name: "backgammon" };
/// Reading and writing are serial, so more threads than this would only add memory.
const MAX_THREADS: NonZero<usize> = NonZero::new(8).unwrap();

/// Runs the program.
pub fn main() -> ExitCode {
    APPLICATION.run_main(run_command)
}

fn run_command(args: Args) -> Result<ExitStatus> {
    let outer_options = args.read_options;
    let Some(command) = args.get_subcommand()? else {
        return list::list_files(
            &args.files,
            outer_options,
            OutputMode::Plays(args.format.unwrap_or_default()),
        );
    };
    match command {
        Command::Test { notation, send, options } => {
            let suite = Suite { seed: options.seed, notation: *notation, format: *send };
            let run_suite = move |workspace: &mut Workspace<'_>| {
                suite.run(&mut Runner::new(workspace, &options.command))
            };
            return run_tests(
                APPLICATION,
                options,
                &[TestStage { rows: suite.rows(), run_suite: Box::new(run_suite) }],
            );
        }
        Command::Check(check_args) => {
            return check::check_files(check_args, check_args.read_options.merge(outer_options)?);
        }
        Command::Apply { situation, play, dice } => {
            return apply_play(&parse_record(situation, dice.merge(outer_options.dice)?)?, play);
        }
        Command::Show { svg, situation, play, dice } => {
            return show_board(
                &parse_record(situation, dice.merge(outer_options.dice)?)?,
                play,
                *svg,
            );
        }
        Command::Convert { to, files, read_options } => {
            return list::list_files(
                files,
                read_options.merge(outer_options)?,
                OutputMode::Converted(*to),
            );
        }
        Command::Replay { situations, to, matches } => {
            return replay::replay_files(matches, situations.then(|| to.unwrap_or_default()));
        }
        Command::Generate { count, seed, kind } => {
            output::print_lines(Situations::new(*kind, *seed).take(*count))?
        }
        Command::Perft { depth, situation, divide } => {
            let start = situation
                .as_ref()
                .map_or(Ok(Position::OPENING), |text| text.parse())
                .map_err(convert_situation_error)?;
            perft::print_counts(start, *depth, *divide)?;
        }
        Command::Manual(manual) => manual.print_manual(Args::command())?,
    }
    Ok(ExitStatus::Success)
}

fn get_thread_count() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN).min(MAX_THREADS)
}

/// An argument is one situation, so only the hint about its roll applies.
fn convert_situation_error(error: BadSituation) -> anyhow::Error {
    anyhow!(
        "situation: {}",
        if error == BadSituation::NoRoll {
            describe_bad_situation(&error)
        } else {
            error.to_string()
        }
    )
}

fn parse_record(argument: &str, dice: DiceOption) -> Result<Record> {
    let mut record: Record = argument.parse().map_err(convert_situation_error)?;
    record.roll = record.roll.or(dice.roll);
    Ok(record)
}

/// Returns the turn that `play_words` describe, or prints the rule that it breaks.
fn resolve_play(record: &Record, play_words: &[String]) -> Result<Option<Turn>> {
    let situation = record.situation().map_err(convert_situation_error)?;
    let written: WrittenPlay =
        play_words.join(" ").parse().map_err(|error| anyhow!("play: {error}"))?;
    let result = Turn::resolve(&situation, &written);
    if let Err(rule) = result {
        APPLICATION.print_diagnostic(format_args!("illegal play: {rule}"));
    }
    Ok(result.ok())
}

fn apply_play(record: &Record, play_words: &[String]) -> Result<ExitStatus> {
    let Some(turn) = resolve_play(record, play_words)? else { return Ok(ExitStatus::Failure) };
    output::print_lines([turn.position()])?;
    Ok(ExitStatus::Success)
}

/// The board is drawn even if the play is illegal, since it shows why.
fn show_board(record: &Record, play_words: &[String], is_svg: bool) -> Result<ExitStatus> {
    let turn = if play_words.is_empty() { None } else { resolve_play(record, play_words)? };
    let picture = turn.map_or(Picture::new(*record), |turn| Picture::new(*record).with_turn(&turn));
    if is_svg {
        output::write_stdout(|out| picture.write_svg(out))?;
    } else {
        output::print_coloured(picture.coloured(true))?;
    }
    Ok(if turn.is_none() && !play_words.is_empty() {
        ExitStatus::Failure
    } else {
        ExitStatus::Success
    })
}
