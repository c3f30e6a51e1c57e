//! `backgammon replay`: the report on match files.

use anyhow::{Context, Result, ensure};

use super::APPLICATION;
use crate::backgammon::Format;
use crate::backgammon::replay::{Event, Replay};
use crate::cli::ExitStatus;
use crate::cli::input::InputFile;
use crate::cli::output::Printer;
use crate::text::OutputBuffer;

/// With a `situation_format`, stdout gets the situations and stderr the illegal plays.
pub fn replay_files(matches: &[InputFile], situation_format: Option<Format>) -> Result<ExitStatus> {
    let (mut out, mut status) = (Printer::new(), ExitStatus::Success);
    for input in matches {
        let result = replay_file(input, situation_format, &mut out);
        status = status.max(result.unwrap_or_else(|error| APPLICATION.report_error(&error)));
        out.flush()?;
    }
    Ok(status)
}

fn replay_file(
    input: &InputFile,
    situation_format: Option<Format>,
    out: &mut Printer,
) -> Result<ExitStatus> {
    let (mut replay, mut status) = (Replay::new(input.open_bytes()?), ExitStatus::Success);
    let mut buffer = OutputBuffer::default();
    for event in &mut replay {
        let finding = match event.with_context(|| input.clone())? {
            Event::Played { line, game, player, record, offence, .. } => {
                if let Some(format) = situation_format {
                    buffer.clear();
                    record.write_as(format, &mut buffer);
                    out.print_line(str::from_utf8(buffer.as_bytes())?);
                }
                let Some(offence) = offence else { continue };
                format!("{input}:{line}: game {game}, {player}: {offence}")
            }
            Event::MissingTurn { line, game, player } => format!(
                "{input}:{line}: game {game}, {player}: missing turn: the players roll in turn"
            ),
            Event::Unreadable { line, cause } => {
                APPLICATION.print_diagnostic(format_args!("{input}:{line}: {cause}"));
                status = ExitStatus::Error;
                continue;
            }
            Event::GameWon { .. } => continue,
        };
        status = status.max(ExitStatus::Failure);
        if situation_format.is_some() {
            APPLICATION.print_diagnostic(finding)
        } else {
            out.print_escaped_line(finding)
        }
    }
    let summary = replay.summary();
    ensure!(
        summary.games > 0 || status != ExitStatus::Success,
        "{input}: not a match file: it has no \"Game\" line"
    );
    if summary.games > 0 && situation_format.is_none() {
        out.print_escaped_line(format_args!("{input}: {summary}"));
    }
    Ok(if summary.unchecked > 0 { ExitStatus::Error } else { status })
}
