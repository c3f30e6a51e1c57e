//! Parsing one situation, position or roll from a string.

use std::str::FromStr;

use super::id_scan::parse_bare_id;
use super::{BlockParser, Item, ReaderState};
use crate::backgammon::notation::situations::formats::{BadSituation, Record};
use crate::backgammon::rules::{Position, Roll, Situation};
use crate::text::{Excerpt, LineBlock};

impl FromStr for Record {
    type Err = BadSituation;

    /// Parses one situation or position in any format. It may come with its diagram, and as
    /// several IDs that agree.
    fn from_str(text: &str) -> Result<Self, BadSituation> {
        if let Some(record) = parse_bare_id(text.as_bytes()) {
            return Ok(record);
        }
        let mut parser = BlockParser::default();
        parser.parse_block(&LineBlock::from_text(text.as_bytes()));
        parser.resolve_lines(&mut ReaderState::default(), true);
        let mut records = Vec::new();
        for (_, item) in parser.get_items() {
            match item {
                Item::Record(record) => records.push(*record),
                Item::Bad(error) => return Err(error.clone()),
                Item::Title => {}
            }
        }
        records.dedup_by_key(|record| (record.position, record.roll));
        match records[..] {
            [record] => Ok(record),
            [] if !parser.get_items().is_empty() => {
                Err(BadSituation::NotASituation(Excerpt::new(text.as_bytes())))
            }
            _ => Err(BadSituation::NotOne(records.len())),
        }
    }
}

impl FromStr for Situation {
    type Err = BadSituation;

    /// Parses one situation in any format.
    fn from_str(text: &str) -> Result<Self, BadSituation> {
        text.parse::<Record>()?.situation()
    }
}

impl FromStr for Position {
    type Err = BadSituation;

    /// Parses one position in any format, and ignores a roll that comes with it.
    fn from_str(text: &str) -> Result<Self, BadSituation> {
        Ok(text.parse::<Record>()?.position)
    }
}

impl FromStr for Roll {
    type Err = BadSituation;

    /// Parses `6,1`, `6-1`, `6 1` or `61`.
    fn from_str(text: &str) -> Result<Self, BadSituation> {
        match text.trim().as_bytes() {
            [first @ b'0'..=b'9', separator @ .., second @ b'0'..=b'9']
                if matches!(separator.trim_ascii(), b"" | b"," | b"-") =>
            {
                Ok(Self::new(first - b'0', second - b'0')?)
            }
            other => Err(BadSituation::NotARoll(Excerpt::new(other))),
        }
    }
}
