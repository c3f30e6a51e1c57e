//! The tokenizer for lines of small numbers.
//!
//! It processes a block of lines 64 bytes at a time, without data-dependent branches. A line that
//! gives an [`INVALID_TOKEN`] is [normalized](normalize_separators) and tokenized again.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64};

use super::BadSituation;
use crate::text::{self, Excerpt};

// The tokens other than numbers, which have at most two digits.
pub const SEMICOLON: i8 = 125;
pub const LINE_END: i8 = 126;
/// Anything but spaces, numbers, and a separator right after a number.
pub const INVALID_TOKEN: i8 = 127;

const CHUNK_BYTES: usize = 64;
/// A number that ends at a byte starts at most this far before it, as in `-15`.
const LOOKBEHIND_BYTES: usize = 2;
/// A chunk with the bytes before it and the one after it.
const WINDOW_BYTES: usize = LOOKBEHIND_BYTES + CHUNK_BYTES + 1;

/// A reusable buffer of tokens.
#[derive(Default)]
pub struct Tokenizer(Vec<i8>);

impl Tokenizer {
    /// The tokens of `text`: `0,-5; 6` and a line end give 0, -5, [`SEMICOLON`], 6, [`LINE_END`].
    pub fn tokenize(&mut self, text: &[u8]) -> &[i8] {
        self.tokenize_with(Level::new(), text)
    }

    fn tokenize_with(&mut self, level: Level, text: &[u8]) -> &[i8] {
        if self.0.len() < text.len() + CHUNK_BYTES {
            self.0 = vec![0; text.len() + text.len() / 8 + CHUNK_BYTES];
        }
        let count = dispatch!(level, simd => tokenize_chunks(simd, text, &mut self.0));
        &self.0[..count]
    }

    /// The numbers and semicolons of one line, however it is spaced and quoted.
    pub fn tokenize_line(&mut self, line: &[u8]) -> Result<&[i8], BadSituation> {
        let line = normalize_separators(line)?;
        if !self.tokenize(&line).contains(&INVALID_TOKEN) {
            return Ok(self.tokenize(&line));
        }
        let mut words = line.split(|byte| b" ;".contains(byte));
        let word = words.find(|word| self.tokenize(word).contains(&INVALID_TOKEN)).unwrap_or(&line);
        Err(match text::parse_decimal(word.strip_prefix(b"-").unwrap_or(word)) {
            Some(_) => BadSituation::TooLarge(Excerpt::new(word)),
            None => BadSituation::NotANumber(Excerpt::new(word)),
        })
    }
}

#[inline(always)]
fn tokenize_chunks<S: Simd>(simd: S, text: &[u8], tokens: &mut [i8]) -> usize {
    let mut count = 0;
    for start in (0..text.len()).step_by(CHUNK_BYTES) {
        let padded;
        let window =
            match text.get(start.wrapping_sub(LOOKBEHIND_BYTES)..).and_then(<[_]>::first_chunk) {
                Some(window) => window,
                None => {
                    padded = build_padded_window(text, start);
                    &padded
                }
            };
        let (chunk_tokens, length) = tokenize_chunk(simd, window);
        chunk_tokens.store_slice(&mut tokens[count..count + CHUNK_BYTES]);
        count += length;
    }
    count
}

fn build_padded_window(text: &[u8], start: usize) -> [u8; WINDOW_BYTES] {
    let (skipped, mut window) = (LOOKBEHIND_BYTES.saturating_sub(start), [b' '; WINDOW_BYTES]);
    let known = &text[start + skipped - LOOKBEHIND_BYTES..text.len().min(start + CHUNK_BYTES + 1)];
    window[skipped..][..known.len()].copy_from_slice(known);
    window
}

/// Returns the tokens that end in a chunk, packed to the front, and their count. Each lane examines
/// one byte and its neighbours.
#[inline(always)]
fn tokenize_chunk<S: Simd>(simd: S, window: &[u8; WINDOW_BYTES]) -> (i8x64<S>, usize) {
    let (two_back, one_back) = (load_chunk(simd, window), load_chunk(simd, &window[1..]));
    let (current, next) = (load_chunk(simd, &window[2..]), load_chunk(simd, &window[3..]));
    let (digit, after_digit, before_digit) =
        (is_digit(current), is_digit(one_back), is_digit(next));

    let units = current - b'0' as i8;
    let magnitude = after_digit.select((one_back - b'0' as i8) * 10 + units, units);
    let negative = equals_byte(one_back, b'-') | (after_digit & equals_byte(two_back, b'-'));
    let number = negative.select(-magnitude, magnitude);

    let semicolon = equals_byte(current, b';') & after_digit;
    let gap = equals_byte(current, b' ')
        | ((equals_byte(current, b',') | equals_byte(current, b'\t')) & after_digit);
    let sign =
        (equals_byte(current, b'-') | equals_byte(current, b'+')) & before_digit & !after_digit;
    let digit = digit & !(after_digit & is_digit(two_back));

    let other = equals_byte(current, b'\n')
        .select(i8x64::splat(simd, LINE_END), i8x64::splat(simd, INVALID_TOKEN));
    let tokens = digit.select(number, semicolon.select(i8x64::splat(simd, SEMICOLON), other));
    let is_token = !(gap | sign | (digit & before_digit));
    (tokens.compress(is_token), is_token.to_bitmask().count_ones() as usize)
}

#[inline(always)]
fn load_chunk<S: Simd>(simd: S, bytes: &[u8]) -> i8x64<S> {
    fearless_simd::u8x64::from_slice(simd, &bytes[..CHUNK_BYTES]).bitcast()
}

#[inline(always)]
fn equals_byte<S: Simd>(bytes: i8x64<S>, byte: u8) -> fearless_simd::mask8x64<S> {
    bytes.simd_eq(byte as i8)
}

#[inline(always)]
fn is_digit<S: Simd>(bytes: i8x64<S>) -> fearless_simd::mask8x64<S> {
    (bytes - b'0' as i8).cast_unsigned().simd_lt(10)
}

/// Returns the test for a cell separator in `line`. Tabs are only spacing in a line with commas.
pub fn build_separator_test(line: &[u8]) -> impl Fn(u8) -> bool + use<> {
    let has_tab_cells = !line.contains(&b',');
    move |byte| byte == b',' || byte == b';' || (byte == b'\t' && has_tab_cells)
}

/// Returns `line` with only spaces and semicolons between its words, no leading zeros, and no space
/// between a sign and its digits.
fn normalize_separators(line: &[u8]) -> Result<Vec<u8>, BadSituation> {
    let is_separator = build_separator_test(line);
    let (mut normalized, mut separator) = (Vec::with_capacity(line.len()), None);
    for &byte in line {
        if is_separator(byte) {
            if separator.replace(byte) == Some(byte) {
                return Err(BadSituation::EmptyCell);
            }
        } else if !byte.is_ascii_whitespace() && byte != b'"' {
            separator = None;
        }
        let byte = if byte.is_ascii_whitespace() || b",\"".contains(&byte) { b' ' } else { byte };
        match (&normalized[..], byte) {
            ([] | [.., b' ' | b';'], b' ') | ([.., b';'], b';') => continue,
            ([b'-' | b'+'] | [.., b' ' | b';', b'-' | b'+'], b' ') if separator.is_none() => {
                continue;
            }
            ([.., b' '], b';') | ([b'0'] | [.., b' ' | b';' | b'-' | b'+', b'0'], b'0'..=b'9') => {
                normalized.pop();
            }
            _ => {}
        }
        normalized.push(byte);
    }
    Ok(normalized)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_identical_for_every_simd_level_and_offset() {
        let best = Level::new();
        let mut levels = vec![best, Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
        );
        let line = "0,-15, +7\t99; 6\n123,,1-2 x\n";
        let tokens = [0, -15, 7, 99, SEMICOLON, 6, LINE_END];
        let invalid_tokens =
            [INVALID_TOKEN, INVALID_TOKEN, 1, INVALID_TOKEN, -2, INVALID_TOKEN, LINE_END];
        for level in levels {
            for offset in 0..2 * CHUNK_BYTES {
                let text = " ".repeat(offset) + &line.repeat(9);
                let chunk_tokens =
                    Tokenizer::default().tokenize_with(level, text.as_bytes()).to_vec();
                assert_eq!(
                    chunk_tokens,
                    [tokens, invalid_tokens].concat().repeat(9),
                    "{level:?}, {offset}"
                );
            }
        }
    }
}
