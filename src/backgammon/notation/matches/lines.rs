//! The lines of a match file.

use super::BadMatchLine;
use super::cells::{Cells, parse_position_record, split_move_number};
use crate::backgammon::notation::situations::BadId;
use crate::backgammon::notation::situations::formats::xgid;
use crate::backgammon::rules::Position;
use crate::text::{self, Excerpt, strip_prefix_ignore_case};

/// A line of a match file.
pub enum MatchLine<'a> {
    /// A blank line, a comment or another tag.
    Ignored,
    /// The starting position of a match's games.
    Variation(Result<Position, BadMatchLine>),
    /// The tag `[Crawford "Off"]`.
    NoCrawfordRule,
    /// `7 point match`
    Match {
        length: u16,
    },
    Game(usize),
    Players {
        names: [Excerpt; 2],
        points: [u16; 2],
    },
    /// As the left player sees it.
    SetPosition(Result<Position, BadId>),
    /// As the player who rolls next sees it.
    SetForRoller(Result<Position, BadId>),
    /// With the move number, if there is one.
    Cells(Option<usize>, Cells<'a>),
}

impl<'a> MatchLine<'a> {
    /// `line` must have been through [`text::normalize_to_ascii`].
    pub fn parse(line: &'a [u8], expects_players: bool) -> Self {
        let text = text::trim_cell(line);
        let (number, cells) = split_move_number(line);
        if number.is_some() {
            Self::Cells(number, Cells::new(cells, true))
        } else if let [b';' | b'#', comment @ ..] = line.trim_ascii_start() {
            Self::parse_comment(comment.trim_ascii())
        } else if text.is_empty() {
            Self::Ignored
        } else if let Some(number) = parse_game_number(text) {
            Self::Game(number)
        } else if let Some(length) = parse_match_length(text) {
            Self::Match { length }
        } else if let Some(record) = strip_prefix_ignore_case(text, "Illegal play") {
            Self::SetForRoller(parse_position_record(record))
        } else if expects_players && let Some(players) = parse_players(text) {
            players
        } else {
            Self::Cells(None, Cells::new(line, false))
        }
    }

    fn parse_comment(comment: &[u8]) -> Self {
        let get_tag = |name| {
            strip_prefix_ignore_case(comment, name)
                .map(|value| text::trim_cell(value.trim_suffix(b"]")))
        };
        if let Some(value) = get_tag("[Variation") {
            Self::Variation(parse_variation(value))
        } else if get_tag("[Crawford").is_some_and(|value| value.eq_ignore_ascii_case(b"off")) {
            Self::NoCrawfordRule
        } else if let Some(value) = strip_prefix_ignore_case(comment, "Set Pos=") {
            let board = value.split(|&byte| byte == b'/').next().unwrap_or_default();
            Self::SetPosition(
                xgid::parse_track(board.trim_ascii())
                    .and_then(|track| Ok(Position::from_track(track)?)),
            )
        } else {
            Self::Ignored
        }
    }
}

/// Returns the starting position of the variation called `name`.
fn parse_variation(name: &[u8]) -> Result<Position, BadMatchLine> {
    let letters = name.iter().filter(|byte| byte.is_ascii_alphanumeric());
    match &letters.map(u8::to_ascii_lowercase).collect::<Vec<_>>()[..] {
        b"" | b"backgammon" | b"standard" => Ok(Position::OPENING),
        b"nackgammon" => Ok(Position::NACKGAMMON),
        b"hypergammon1" => Ok(Position::from_symmetric_stacks(&[(24, 1)])),
        b"hypergammon2" => Ok(Position::from_symmetric_stacks(&[(24, 1), (23, 1)])),
        b"hypergammon3" | b"hypergammon" => Ok(Position::HYPERGAMMON),
        _ => Err(BadMatchLine::Variation(Excerpt::new(name))),
    }
}

/// `Game 2`, perhaps with a remark. A player called `Game 2` has a score after a colon.
fn parse_game_number(line: &[u8]) -> Option<usize> {
    let (digits, remark) =
        text::split_digits(strip_prefix_ignore_case(line, "Game")?.trim_ascii_start());
    text::parse_decimal(digits)
        .filter(|_| parse_players(line).is_none() && !Cells::new(remark, false).could_hold_play())
}

fn parse_match_length(line: &[u8]) -> Option<u16> {
    let (digits, rest) = text::split_digits(line);
    let rest = strip_prefix_ignore_case(rest.trim_ascii_start(), "point")?.trim_prefix(b"s");
    strip_prefix_ignore_case(rest.trim_ascii_start(), "match").and(parse_points(digits))
}

fn parse_points(digits: &[u8]) -> Option<u16> {
    text::parse_decimal(digits).map(|points| points.try_into().unwrap_or(u16::MAX))
}

/// Parses `Ann : 0     Bo Li : 2`.
fn parse_players(line: &[u8]) -> Option<MatchLine<'static>> {
    let last_colon = memchr::memrchr(b':', line)?;
    let right_points = parse_points(line[last_colon + 1..].trim_ascii())?;
    memchr::memchr_iter(b':', &line[..last_colon]).find_map(|colon| {
        let (digits, right_name) =
            text::split_digits(line[colon + 1..last_colon].trim_ascii_start());
        let left_points = parse_points(digits)
            .filter(|_| right_name.first().is_some_and(u8::is_ascii_whitespace))?;
        let names =
            [&line[..colon], right_name].map(|name| Excerpt::new_untruncated(name.trim_ascii()));
        Some(MatchLine::Players { names, points: [left_points, right_points] })
    })
}

/// Parses two names with a wide gap between them, which is how a single game's export starts.
pub fn parse_bare_names(line: &[u8]) -> Option<[Excerpt; 2]> {
    let line = line.trim_ascii();
    let (left_name, right_name) = line.split_at(memchr::memmem::find(line, b"  ")?);
    Some([left_name, right_name].map(|name| Excerpt::new_untruncated(name.trim_ascii())))
}
