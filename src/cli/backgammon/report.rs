//! The report of `backgammon check`, as text, JSON Lines or CSV.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::args::CheckArgs;
use crate::backgammon::check::{Fault, Finding, Grade};
use crate::cli::input::InputFile;
use crate::cli::output::{Printer, format_csv_row};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum ReportLine<'a> {
    Finding {
        file: String,
        line: u64,
        kind: &'a str,
        data_line: Option<u64>,
        situation: Option<String>,
        play: Option<String>,
        rule: String,
        #[serde(skip)]
        message: String,
    },
    Summary {
        file: String,
        ok: bool,
        situations: u64,
        right: u64,
        wrong: u64,
        findings: &'a BTreeMap<&'static str, u64>,
        not_shown: u64,
    },
    Error {
        file: String,
        ok: bool,
        error: String,
    },
}

pub struct CheckReporter<'a> {
    pub out: Printer,
    args: &'a CheckArgs,
    /// The findings printed for the current file.
    shown_count: u64,
}

impl<'a> CheckReporter<'a> {
    pub fn new(args: &'a CheckArgs) -> Result<Self> {
        let mut out = Printer::new();
        if args.csv {
            out.print_line(format_csv_row(
                ["file", "right", "situations"].into_iter().chain(Fault::KINDS).map(Into::into),
            )?);
        }
        Ok(Self { out, args, shown_count: 0 })
    }

    pub fn write_finding(
        &mut self,
        file: &InputFile,
        Finding { line, situation, fault }: &Finding,
    ) {
        self.shown_count += 1;
        self.write_line(&ReportLine::Finding {
            file: file.to_string(),
            line: *line,
            kind: fault.kind(),
            data_line: situation.map(|(line, _)| line),
            situation: situation.map(|(_, situation)| situation.to_string()),
            play: fault.subject(),
            rule: fault.to_string(),
            message: fault.format_message(),
        });
    }

    pub fn write_summary(&mut self, file: &InputFile, grade: &Grade) -> Result<()> {
        let &Grade { situations, right, ref findings, .. } = grade;
        let not_shown = findings.values().sum::<u64>() - std::mem::take(&mut self.shown_count);
        let (ok, wrong) = (findings.is_empty(), situations - right);
        self.write_line(&ReportLine::Summary {
            file: file.to_string(),
            ok,
            situations,
            right,
            wrong,
            findings,
            not_shown,
        });
        let counts = Fault::KINDS.map(|kind| findings.get(kind).copied().unwrap_or(0));
        self.write_csv(
            file,
            [right, situations].into_iter().chain(counts).map(|count| count.to_string()),
        )
    }

    pub fn write_read_error(&mut self, file: &InputFile, error: &anyhow::Error) -> Result<()> {
        self.shown_count = 0;
        self.write_line(&ReportLine::Error {
            file: file.to_string(),
            ok: false,
            error: format!("{error:#}"),
        });
        self.write_csv(file, std::iter::repeat_n(String::new(), 2 + Fault::KINDS.len()))
    }

    fn write_csv(&mut self, file: &InputFile, cells: impl Iterator<Item = String>) -> Result<()> {
        if self.args.csv {
            self.out.print_line(format_csv_row([file.to_string()].into_iter().chain(cells))?);
        }
        Ok(())
    }

    fn write_line(&mut self, row: &ReportLine<'_>) {
        if self.args.json {
            self.out.print_line(
                serde_json::to_string(row).expect("plain data can be written to memory"),
            );
        } else if !self.args.csv {
            self.out.print_escaped_line(row.format_text(&self.args.data));
        }
    }
}

impl ReportLine<'_> {
    fn format_text(&self, data: &InputFile) -> String {
        match self {
            Self::Finding { file, line, data_line, situation, message, .. } => {
                let source = data_line.zip(situation.as_ref());
                let source =
                    source.map(|(line, situation)| format!(" [{data}:{line}: {situation}]"));
                format!("{file}:{line}: {message}{}", source.unwrap_or_default())
            }
            Self::Summary { file, ok, situations, right, findings, not_shown, .. } => {
                let counts: Vec<_> =
                    findings.iter().map(|(kind, count)| format!("{kind}: {count}")).collect();
                let counts = if *ok { String::new() } else { format!(" ({})", counts.join(", ")) };
                let omitted_note =
                    (*not_shown > 0).then(|| format!("; --all shows {not_shown} more"));
                format!(
                    "{file}: {right} of {situations} right{counts}{}",
                    omitted_note.unwrap_or_default()
                )
            }
            Self::Error { file, .. } => format!("{file}: not graded, as it cannot be read"),
        }
    }
}
