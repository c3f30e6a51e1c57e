//! The fields of IDs and FIBS lines.

use std::ops::RangeInclusive;

use super::BadId;
use crate::backgammon::rules::Roll;
use crate::text;

/// Splits `text` at its colons into exactly `N` fields.
#[inline]
pub fn split_fields<const N: usize>(text: &[u8]) -> Result<[&[u8]; N], BadId> {
    // The fields are short and vary in length, so a branch at each colon would be mispredicted.
    let (mut ends, mut colon_count) = ([0; N], 0);
    for (offset, &byte) in text.iter().enumerate() {
        ends[colon_count.min(N - 1)] = offset;
        colon_count += usize::from(byte == b':');
    }
    if colon_count != N - 1 {
        return Err(BadId::from_size("fields", N, colon_count + 1));
    }
    ends[N - 1] = text.len();
    Ok(std::array::from_fn(|index| {
        let start = if index == 0 { 0 } else { ends[index - 1] + 1 };
        &text[start..ends[index]]
    }))
}

/// Parses the field called `name` as an integer in `range`.
#[inline(always)]
pub fn parse_integer(
    name: &'static str,
    text: &[u8],
    range: RangeInclusive<i16>,
) -> Result<i16, BadId> {
    let is_negative = text.first() == Some(&b'-');
    let (sign, digits) = (1 - 2 * i16::from(is_negative), &text[usize::from(is_negative)..]);
    let magnitude = match *digits {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => text::parse_decimal(digits),
    };
    let value = magnitude
        .and_then(|magnitude| i16::try_from(magnitude).ok())
        .map(|magnitude| sign * magnitude);
    value.filter(|value| range.contains(value)).ok_or_else(|| BadId::from_field(name, text))
}

/// Parses a score or a match length. The widest that every format can hold is 15 bits.
#[inline]
pub fn parse_match_points(name: &'static str, text: &[u8]) -> Result<u16, BadId> {
    parse_integer(name, text, 0..=i16::MAX).map(i16::unsigned_abs)
}

/// Converts the dice of an ID, where two zeros mean that they are not rolled yet.
#[inline]
pub fn convert_dice(first: i16, second: i16) -> Result<Option<Roll>, BadId> {
    Ok(((first, second) != (0, 0)).then(|| Roll::from_numbers(first, second)).transpose()?)
}
