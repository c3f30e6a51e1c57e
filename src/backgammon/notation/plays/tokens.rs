//! The tokens of play notation. Every reader of plays recognizes points, moves and passes here.
//!
//! Each `match_` function looks at the start of `text`, and returns the token's length in bytes.

use std::hint::select_unpredictable;

use crate::backgammon::rules::{BAR, OFF, Roll};
use crate::text::strip_prefix_ignore_case;

const POINT_NAMES: [(&str, u8); 4] = [("bar", BAR), ("b", BAR), ("off", OFF), ("o", OFF)];
/// The ways to write that there is no legal play.
pub const PASS_WORDS: [&str; 7] =
    ["no play", "no-play", "no move", "no-move", "cannot move", "pass", "fan"];

/// Parses a point, which is a number from 0 to 25 or a name. Returns it with its length.
#[inline(always)]
pub fn parse_point(text: &[u8]) -> Option<(u8, usize)> {
    // The result is over 9 for any byte but a digit.
    let get_digit = |index: usize| text.get(index).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0'));
    let (first, second) = (get_digit(0), get_digit(1));
    if first > 9 {
        return parse_point_name(text);
    }
    let has_two_digits = second <= 9;
    let point = select_unpredictable(has_two_digits, second.wrapping_add(10 * first), first);
    let length = 1 + usize::from(has_two_digits);
    (point <= BAR && get_digit(length) > 9).then_some((point, length))
}

#[cold]
fn parse_point_name(text: &[u8]) -> Option<(u8, usize)> {
    POINT_NAMES.iter().find_map(|&(name, point)| Some((point, match_word(text, name)?)))
}

/// Matches `word` in any letter case, if no letter follows it.
fn match_word(text: &[u8], word: &str) -> Option<usize> {
    let rest = strip_prefix_ignore_case(text, word)?;
    (!rest.first().is_some_and(u8::is_ascii_alphabetic)).then_some(word.len())
}

/// Matches one of [`PASS_WORDS`], with or without brackets.
pub fn match_pass(text: &[u8]) -> Option<usize> {
    let match_pass_word = |text| PASS_WORDS.iter().find_map(|word| match_word(text, word));
    match text {
        [b'(' | b'[', rest @ ..] => {
            let length = match_pass_word(rest)?;
            matches!(rest.get(length), Some(b')' | b']')).then_some(length + 2)
        }
        _ => match_pass_word(text),
    }
}

/// Two or more points joined by `-` or `/`, with their marks.
#[derive(Clone, Copy)]
pub struct MoveToken {
    pub length: usize,
    /// Whether each point is lower than the one before.
    pub is_forward: bool,
}

/// Matches a move. A token that continues as a word, a date or a `label:` is not one.
#[inline(always)]
pub fn match_move(text: &[u8]) -> Option<MoveToken> {
    let get_byte = |index: usize| text.get(index).copied().unwrap_or(b'\n');
    let skip_spaces =
        |start: usize| (start..).find(|&index| get_byte(index) != b' ').unwrap_or(start);
    let (mut previous_point, mut end) = parse_point(text)?;
    let (mut is_forward, mut is_spaced) = (true, None);
    loop {
        let joiner = skip_spaces(end);
        if !matches!(get_byte(joiner), b'-' | b'/') {
            break;
        }
        let point_start = skip_spaces(joiner + 1);
        let has_space_before = joiner > end;
        // `5 -3` is two numbers, and in `43 - 24/21` only the second part is a move.
        let is_separate =
            has_space_before && (point_start == joiner + 1 || is_spaced == Some(false));
        match parse_point(&text[point_start..]) {
            Some((point, length))
                if !is_separate && (has_space_before || is_spaced != Some(true)) =>
            {
                is_forward &= point < previous_point;
                previous_point = point;
                end = point_start + length;
            }
            _ if has_space_before => break,
            _ => return None,
        }
        is_spaced = Some(has_space_before);
        let mark = skip_spaces(end);
        if matches!(get_byte(mark), b'x' | b'X' | b'*')
            && (mark == end || b",;.-/\n".contains(&get_byte(skip_spaces(mark + 1))))
        {
            end = mark + 1;
        }
    }
    is_spaced?;
    if let [b'(', b'1'..=b'9', b')', ..] = text[end..] {
        end += "(2)".len();
    }
    while matches!(get_byte(end), b'*' | b'!' | b'?') {
        end += 1;
    }
    let is_token_end = !get_byte(end).is_ascii_alphanumeric() && get_byte(end) != b':';
    is_token_end.then_some(MoveToken { length: end, is_forward })
}

/// Parses a roll written before a play, as in `53:`, `5-3:` or `53 -`. Returns it with the rest.
pub fn parse_roll_prefix(text: &[u8]) -> Option<(Roll, &[u8])> {
    let (first, second, rest) = match text {
        [first, b'-' | b',', second, rest @ ..] | [first, second, rest @ ..] => {
            (first, second, rest)
        }
        _ => return None,
    };
    let roll = Roll::new(first.wrapping_sub(b'0'), second.wrapping_sub(b'0')).ok()?;
    match rest.trim_ascii_start() {
        [b':', play @ ..] => Some((roll, play)),
        // `24 - 18` is a move.
        [b'-', play @ ..] if rest[0] == b' ' && match_move(text).is_none() => Some((roll, play)),
        _ => None,
    }
}
