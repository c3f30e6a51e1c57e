//! Undoing a hard wrap that splits a move or a pass word.

use crate::backgammon::notation::plays::tokens::{PASS_WORDS, match_move};
use crate::text::strip_prefix_ignore_case;

/// No two tokens are longer than this, so no more is read on either side of a line break.
const WINDOW_BYTES: usize = 48;

/// Whether the line break between `before` and `after` is inside a token. That is so between
/// `24-1` and `8-13`, but not between `18-1` and `8-3`, since `18-18-3` is not a move.
pub fn is_break_inside_token(before: &[u8], after: &[u8]) -> bool {
    let before = &before[before.len().saturating_sub(WINDOW_BYTES)..];
    let after = &after[..after.len().min(WINDOW_BYTES)];
    let clause =
        before.rsplit(|byte| b".;,".contains(byte)).next().unwrap_or_default().trim_ascii_start();
    !clause.is_empty()
        && !after.is_empty()
        && (splits_pass_word(clause, after) || splits_move(clause, after))
}

fn splits_pass_word(clause: &[u8], after: &[u8]) -> bool {
    PASS_WORDS.iter().filter_map(|word| word.split_at_checked(clause.len())).any(|(start, end)| {
        // The period counts as the last character of the word.
        let end = if end.is_empty() { "." } else { &end[..end.len().min(after.len())] };
        clause.eq_ignore_ascii_case(start.as_bytes())
            && strip_prefix_ignore_case(after, end).is_some()
    })
}

fn splits_move(clause: &[u8], after: &[u8]) -> bool {
    let is_move = |word: &[u8]| {
        match_move(word).is_some_and(|token| token.is_forward && token.length == word.len())
    };
    let mut words = clause.rsplit(u8::is_ascii_whitespace);
    let tail = words.next().unwrap_or_default();
    let head = after.split(|byte| b".;, \t".contains(byte)).next().unwrap_or_default();
    let is_number_in_text =
        tail.iter().all(u8::is_ascii_digit) && words.next().is_some_and(|word| !is_move(word));
    let ends_with_off =
        matches!(tail, [.., b'-' | b'/', b'0']) && head.first().is_some_and(u8::is_ascii_digit);
    if !matches!(tail, [b'0'..=b'9' | b'b' | b'B', ..])
        || head.is_empty()
        || is_number_in_text
        || ends_with_off
    {
        return false;
    }
    // A line that is narrower than a move can hold neither of its ends.
    let is_fragment = head.len() == after.len()
        && !(is_move(tail) && is_move(head))
        && tail.iter().chain(head).all(|byte| b"0123456789-/x*()barof".contains(byte));
    is_fragment || is_move(&[tail, head].concat())
}
