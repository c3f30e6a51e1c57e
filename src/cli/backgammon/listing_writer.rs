//! Writing the output line for each situation, or for a bad line.

use fearless_simd::{Level, dispatch};

use super::args::PlaysFormat;
use super::diagnostics::{TITLE_MESSAGE, describe_bad_situation, format_line_diagnostic};
use super::json::JsonWriter;
use super::ordered_writer::OrderedWriter;
use crate::backgammon::notation::plays::{listing, standard};
use crate::backgammon::{BadSituation, Format, Item, Plays, Record, Roll, Situation};
use crate::cli::ExitStatus;
use crate::cli::input::InputFile;

/// What to write for a situation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputMode {
    Plays(PlaysFormat),
    Converted(Format),
}

pub struct ListingWriter<'a> {
    input: &'a InputFile,
    mode: OutputMode,
    /// For the positions that have no roll.
    default_roll: Option<Roll>,
    json_writer: JsonWriter,
    plays: Plays,
    pub out: OrderedWriter,
}

impl<'a> ListingWriter<'a> {
    pub fn new(input: &'a InputFile, mode: OutputMode, default_roll: Option<Roll>) -> Self {
        let (json_writer, plays, out) = Default::default();
        Self { input, mode, default_roll, json_writer, plays, out }
    }

    /// `items` come with their line numbers.
    pub fn write_items(&mut self, items: &[(u64, Item)]) {
        dispatch!(Level::new(), _ => self.write_each_item(items));
    }

    #[inline(always)]
    fn write_each_item(&mut self, items: &[(u64, Item)]) {
        for &(line, ref item) in items {
            match item {
                _ if self.out.is_stopped() => break,
                Item::Title => {
                    self.out.stderr_buffer +=
                        &format_line_diagnostic(self.input, line, TITLE_MESSAGE)
                }
                Item::Bad(error) => self.write_error_line(line, error),
                Item::Record(record) => self.write_record(line, record),
            }
            self.out.flush_if_full();
        }
    }

    #[inline(always)]
    fn write_record(&mut self, line: u64, record: &Record) {
        match (self.mode, record.roll.or(self.default_roll)) {
            (OutputMode::Plays(format), Some(roll)) => {
                self.write_plays(line, &Situation { position: record.position, roll }, format)
            }
            (OutputMode::Plays(_), None) => self.write_error_line(line, &BadSituation::NoRoll),
            (OutputMode::Converted(format), roll) => {
                let mut record = *record;
                record.roll = roll;
                record.write_as(format, &mut self.out.stdout_buffer);
                self.out.stdout_buffer.extend(b"\n");
            }
        }
    }

    #[inline(always)]
    fn write_plays(&mut self, line: u64, situation: &Situation, format: PlaysFormat) {
        let out = &mut self.out.stdout_buffer;
        match format {
            PlaysFormat::Lab => listing::write_plays(situation, out),
            PlaysFormat::Standard => standard::write_plays(situation, out),
            PlaysFormat::Positions => {
                self.plays.fill(situation);
                listing::write_positions(&self.plays, out);
            }
            PlaysFormat::Json => self.json_writer.write_situation(line, situation, out),
            PlaysFormat::Count => out.write_with_cursor(|cursor| {
                cursor.push_number(situation.count_plays() as u16);
                cursor.push_byte(b'\n');
            }),
        }
    }

    /// A bad line still gets an output line, with nothing that could be read as an answer.
    #[cold]
    fn write_error_line(&mut self, line: u64, error: &BadSituation) {
        let message = describe_bad_situation(error);
        self.out.buffered_status = ExitStatus::Error;
        self.out.stderr_buffer += &format_line_diagnostic(self.input, line, &message);
        if self.mode == OutputMode::Plays(PlaysFormat::Json) {
            JsonWriter::write_error(line, message, &mut self.out.stdout_buffer);
        } else {
            self.out.stdout_buffer.extend(b"\n");
        }
    }
}
