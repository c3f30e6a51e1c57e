//! `backgammon check`: opening the files for the grader, and reporting on each.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::args::{CheckArgs, ReadOptions};
use super::diagnostics::{
    NO_SITUATION_MESSAGE, TITLE_MESSAGE, describe_bad_situation, format_line_diagnostic,
    get_file_kind_hint,
};
use super::report::CheckReporter;
use super::{APPLICATION, get_thread_count};
use crate::backgammon::check::{Checker, Digest, Grade, ReadError};
use crate::backgammon::{BadSituation, Item, SituationReader};
use crate::cli::ExitStatus;
use crate::cli::application::write_stderr;
use crate::cli::input::InputFile;
use crate::{FileKind, text};

pub fn check_files(args: &CheckArgs, options: ReadOptions) -> Result<ExitStatus> {
    let stdin_count =
        args.answers.iter().chain([&args.data]).filter(|input| input.is_stdin()).count();
    ensure!(stdin_count <= 1, "standard input (-) can be named only once");
    let data = args.data.open_rewindable()?;
    let mut status = report_bad_lines(&args.data, &data, options)?;
    let mut checker = Checker::new(data)
        .with_roll(options.dice.roll)
        .with_extraction(options.extract)
        .with_notation(args.notation)
        .with_threads(get_thread_count());
    let mut reporter = CheckReporter::new(args)?;
    for input in &args.answers {
        status = status.max(match grade_file(&mut checker, input, args, &mut reporter) {
            Ok(grade) if grade.findings.is_empty() => ExitStatus::Success,
            Ok(_) => ExitStatus::Failure,
            Err(error) => {
                reporter.write_read_error(input, &error)?;
                APPLICATION.report_error(&error)
            }
        });
        reporter.out.flush()?;
    }
    Ok(status)
}

fn report_bad_lines(input: &InputFile, data: &File, options: ReadOptions) -> Result<ExitStatus> {
    let (mut status, mut has_situation) = (ExitStatus::Success, false);
    for item in
        SituationReader::new(data).with_roll(options.dice.roll).with_extraction(options.extract)
    {
        let (line, item) = item.with_context(|| input.clone())?;
        has_situation |= item != Item::Title;
        match item {
            Item::Title => write_stderr(&format_line_diagnostic(input, line, TITLE_MESSAGE)),
            Item::Bad(error @ BadSituation::WrongFileKind(_)) => {
                bail!("{input}: {}", describe_bad_situation(&error))
            }
            Item::Record(record) if record.roll.is_some() => {}
            Item::Record(_) | Item::Bad(_) => {
                let error = if let Item::Bad(error) = item { error } else { BadSituation::NoRoll };
                write_stderr(&format_line_diagnostic(input, line, describe_bad_situation(&error)));
                status = ExitStatus::Error;
            }
        }
    }
    ensure!(has_situation, "{input}: {NO_SITUATION_MESSAGE}");
    Ok(status)
}

fn grade_file(
    checker: &mut Checker<File>,
    input: &InputFile,
    args: &CheckArgs,
    reporter: &mut CheckReporter<'_>,
) -> Result<Grade> {
    let answers = input.open_rewindable()?;
    ensure_answer_file(&answers).with_context(|| input.clone())?;
    let mut digest = Digest::default();
    let grade = checker.check(answers, |finding| {
        if args.all { reporter.write_finding(input, &finding) } else { digest.add(finding) }
    });
    let grade = grade.map_err(|error| {
        let source = if matches!(error, ReadError::Situations(_)) { &args.data } else { input };
        anyhow::Error::new(error).context(source.clone())
    })?;
    for finding in digest.findings() {
        reporter.write_finding(input, &finding);
    }
    if let Some(finding) = &grade.other_text {
        let message = format!(
            "skipped {}, such as \"{}\"",
            finding.fault,
            finding.fault.subject().unwrap_or_default()
        );
        write_stderr(&format_line_diagnostic(input, finding.line, message));
    }
    reporter.write_summary(input, &grade)?;
    Ok(grade)
}

/// Situations are not rejected here, since a program may echo its input among its answers.
fn ensure_answer_file(file: &File) -> Result<()> {
    let mut start = Vec::new();
    text::decode_stream(file.take(FileKind::PREFIX_BYTES as u64)).read_to_end(&mut start)?;
    match FileKind::detect_in_prefix(&start) {
        None | Some(FileKind::Situations) => Ok(()),
        Some(kind) => bail!("{kind} cannot be read as answers{}", get_file_kind_hint(kind)),
    }
}
