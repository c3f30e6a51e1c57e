//! The two cells of a line of play.
//!
//! The programs that write match files use different columns. So a line is split at each roll or
//! keyword, and indentation only decides which player a single cell belongs to.

use super::BadMatchLine;
use crate::backgammon::notation::plays::PlayParser;
use crate::backgammon::notation::plays::tokens::match_move;
use crate::backgammon::notation::situations::BadId;
use crate::backgammon::notation::situations::formats::fields::parse_integer;
use crate::backgammon::rules::{OFF, Player, Position, Roll, WrittenPlay};
use crate::text::{self, Excerpt, strip_prefix_ignore_case};

/// The prefixes of the words that start a cube action.
const CUBE_WORDS: [(&str, CubeAction); 9] = [
    ("double", CubeAction::Double),
    ("redouble", CubeAction::Double),
    ("take", CubeAction::Take),
    ("accept", CubeAction::Take),
    ("drop", CubeAction::Drop),
    ("passes", CubeAction::Drop),
    ("reject", CubeAction::Drop),
    ("beaver", CubeAction::Beaver),
    ("raccoon", CubeAction::Raccoon),
];
const LOSING_WORDS: [&str; 4] = ["lose", "loss", "resign", "forfeit"];
/// The words that may follow a keyword in its cell, besides numbers.
const DETAIL_WORDS: [&str; 12] = [
    "=>",
    "to",
    "point",
    "points",
    "and",
    "the",
    "game",
    "match",
    "normal",
    "single",
    "gammon",
    "backgammon",
];
/// A left cell starts just after its move number, and a right cell at least this far after it.
const RIGHT_INDENT: usize = 12;
/// The width of a move number, on a line that has none.
const NUMBER_WIDTH: usize = 5;

#[derive(Clone, Copy)]
pub enum CubeAction {
    Double,
    Take,
    Drop,
    Beaver,
    Raccoon,
}

pub enum Cell {
    Turn(Roll, TurnContent),
    Cube(CubeAction),
    /// With the number of points, if it is stated.
    Wins(Option<usize>),
    Loses(Option<usize>),
    /// Invalid text that could hold a play.
    DamagedTurn(BadMatchLine),
    /// Invalid text that cannot.
    Unparsed(BadMatchLine),
}

/// What follows a roll.
pub enum TurnContent {
    Play(WrittenPlay),
    Blank,
    /// `????`
    Hidden,
    /// `Illegal play`, and the resulting position as the next player sees it, if that is given.
    MarkedIllegal(Option<Position>),
}

/// The cells of a line, each with its player and its text.
#[derive(Clone)]
pub struct Cells<'a> {
    rest: &'a [u8],
    is_indented: bool,
    is_first: bool,
}

impl<'a> Cells<'a> {
    pub fn new(text: &'a [u8], is_numbered: bool) -> Self {
        let spaces = text.iter().take_while(|byte| byte.is_ascii_whitespace());
        let indent: usize = spaces.map(|&byte| if byte == b'\t' { 8 } else { 1 }).sum();
        let is_indented = indent >= RIGHT_INDENT + if is_numbered { 0 } else { NUMBER_WIDTH };
        Self { rest: text.trim_ascii(), is_indented, is_first: true }
    }

    pub fn could_hold_play(&self) -> bool {
        could_be_play(self.rest)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = (Player, Cell, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (first, mut rest) = split_word(self.rest)?;
        while let Some((word, after)) = split_word(rest).filter(|(word, _)| !starts_cell(word)) {
            // A cube action or a result ends where its own words do.
            if parse_keyword(first, None).is_some() && !is_detail(word) {
                break;
            }
            rest = after;
        }
        let text = self.rest[..self.rest.len() - rest.len()].trim_ascii_end();
        // Some programs repeat the move number in front of the right cell.
        self.rest = split_move_number(rest).1.trim_ascii_start();
        let is_left =
            std::mem::take(&mut self.is_first) && !(self.rest.is_empty() && self.is_indented);
        Some((if is_left { Player::Zero } else { Player::One }, parse_cell(first, text), text))
    }
}

/// Splits `line` into its move number, as in ` 12)` or ` 12.`, and the rest.
pub fn split_move_number(line: &[u8]) -> (Option<usize>, &[u8]) {
    match text::split_digits(line.trim_ascii_start()) {
        (digits @ [_, ..], [b')', rest @ ..] | [b'.', b' ' | b'\t', rest @ ..]) => {
            (text::parse_decimal(digits), rest)
        }
        _ => (None, line),
    }
}

fn split_word(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start();
    let end = text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn starts_cell(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9', b'0'..=b'9', b':', ..])
        || split_move_number(word).0.is_some()
        || parse_keyword(word, None).is_some()
}

fn parse_keyword(word: &[u8], points: Option<usize>) -> Option<Cell> {
    let starts_with = |prefix: &str| strip_prefix_ignore_case(word, prefix).is_some();
    if !word.iter().all(|byte| byte.is_ascii_alphabetic() || b".!".contains(byte)) {
        None
    } else if let Some(&(_, action)) = CUBE_WORDS.iter().find(|(prefix, _)| starts_with(prefix)) {
        Some(Cell::Cube(action))
    } else if LOSING_WORDS.into_iter().any(starts_with) {
        Some(Cell::Loses(points))
    } else {
        starts_with("win").then_some(Cell::Wins(points))
    }
}

fn is_detail(word: &[u8]) -> bool {
    let word = word.trim_suffix(b".");
    let number = word.trim_prefix(b"=>").trim_prefix(b"-");
    text::parse_decimal(number).is_some()
        || DETAIL_WORDS.iter().any(|detail| word.eq_ignore_ascii_case(detail.as_bytes()))
}

fn parse_cell(first_word: &[u8], text: &[u8]) -> Cell {
    let build_error = || BadMatchLine::Cell(Excerpt::new(text));
    match *text {
        [b'0', b'0', b':', ref rest @ ..] if rest.iter().all(|byte| b" ?".contains(byte)) => {
            Cell::Loses(None)
        }
        [first @ b'0'..=b'9', second @ b'0'..=b'9', b':', ref rest @ ..] => {
            let roll = Roll::new(first - b'0', second - b'0').map_err(BadMatchLine::from);
            let turn =
                roll.and_then(|roll| Ok(Cell::Turn(roll, parse_turn_content(rest.trim_ascii())?)));
            turn.unwrap_or_else(Cell::DamagedTurn)
        }
        _ if could_be_play(text) => Cell::DamagedTurn(build_error()),
        _ => {
            let points = text.split(u8::is_ascii_whitespace).find_map(text::parse_decimal);
            parse_keyword(first_word, points).unwrap_or_else(|| Cell::Unparsed(build_error()))
        }
    }
}

/// Whether `text` has something like a move, `13/7` or `bar-22`, or like a roll, `61:`. A date or a
/// time of day has not.
fn could_be_play(text: &[u8]) -> bool {
    text.split(|byte| b" \t,".contains(byte)).any(|word| {
        let is_move = word.rsplit(|&byte| byte == b':').next().and_then(match_move).is_some();
        is_move || matches!(word, [.., b'1'..=b'6', b':'] if word.len() <= 4 && word[0].is_ascii_digit())
    })
}

fn parse_turn_content(text: &[u8]) -> Result<TurnContent, BadMatchLine> {
    if text.is_empty() {
        Ok(TurnContent::Blank)
    } else if text.iter().all(|&byte| byte == b'?') {
        Ok(TurnContent::Hidden)
    } else if let Some(record) = strip_prefix_ignore_case(text, "Illegal play") {
        let position = record.contains(&b';').then(|| parse_position_record(record)).transpose()?;
        Ok(TurnContent::MarkedIllegal(position))
    } else {
        let mut play = PlayParser::parse_single(text)
            .map_err(|error| BadMatchLine::Play(error, Excerpt::new(text)))?;
        // `0/0` stands for a die that is left over after the last checker is borne off.
        play.moves.retain(|written| (written.from, written.to) != (OFF, OFF));
        Ok(TurnContent::Play(play))
    }
}

/// Fields 12 to 37 of an `Illegal play (...)` record are the track of the player who rolls next.
pub fn parse_position_record(record: &[u8]) -> Result<Position, BadId> {
    let fields = || record.split(|&byte| byte == b';');
    let mut slots = fields().skip(12);
    let mut track = [0_i8; 26];
    for count in &mut track {
        let slot = slots.next().ok_or_else(|| BadId::from_size("fields", 40, fields().count()))?;
        *count = parse_integer("board slot", slot.trim_ascii(), -15..=15)? as i8;
    }
    // The index of a bar determines its side, so its sign is ignored.
    track[0] = -track[0].abs();
    track[25] = track[25].abs();
    Ok(Position::from_track(track)?)
}
