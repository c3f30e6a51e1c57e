//! The text of each token of standard notation, in one table.

use crate::backgammon::rules::{BAR, OFF, Step};
use crate::text::InlineString;

/// The index of a token's text: bit fields for its destination, source, hit mark and leading space.
pub type TokenCode = u16;

const POINT_BITS: u32 = 5;
pub const DESTINATION_MASK: TokenCode = (1 << POINT_BITS) - 1;
pub const SOURCE_MASK: TokenCode = DESTINATION_MASK << POINT_BITS;
pub const HIT_MARK: TokenCode = 1 << (2 * POINT_BITS);
pub const LEADING_SPACE: TokenCode = 2 * HIT_MARK;
/// The source of a token that continues from a stop, as the `/5` of `13/9*/5` does.
pub const CONTINUED_SOURCE: TokenCode = (BAR as TokenCode + 1) << POINT_BITS;
const CODE_COUNT: usize = 2 * LEADING_SPACE as usize;

/// A code with no source is a repeat count, `(2)` for 2, or else is empty.
static TOKEN_STRINGS: [InlineString; CODE_COUNT] = {
    let mut table = [InlineString::EMPTY; CODE_COUNT];
    let mut code = 0;
    while code < CODE_COUNT {
        table[code] = build_token_string(code as TokenCode);
        code += 1;
    }
    table
};

/// By step code.
static STEP_TOKENS: [TokenCode; Step::CODE_COUNT] = {
    let mut table = [0; Step::CODE_COUNT];
    let mut code = 0;
    while code < Step::CODE_COUNT {
        if let Some(step) = Step::from_code(code) {
            let points = (step.from() as TokenCode) << POINT_BITS | step.to() as TokenCode;
            table[code] = points | if step.hits() { HIT_MARK } else { 0 };
        }
        code += 1;
    }
    table
};

#[inline(always)]
pub fn encode_step(step: Step) -> TokenCode {
    STEP_TOKENS[step.get_code()]
}

#[inline(always)]
pub const fn get_source(code: TokenCode) -> u8 {
    ((code & SOURCE_MASK) >> POINT_BITS) as u8
}

#[inline(always)]
pub const fn get_destination(code: TokenCode) -> u8 {
    (code & DESTINATION_MASK) as u8
}

#[inline(always)]
pub fn get_token_string(code: TokenCode) -> InlineString {
    // The modulo is a no-op that replaces the bounds check.
    TOKEN_STRINGS[usize::from(code) % CODE_COUNT]
}

const fn build_token_string(code: TokenCode) -> InlineString {
    let start = InlineString::new(if code & LEADING_SPACE == 0 { "" } else { " " });
    let hit_mark = if code & HIT_MARK == 0 { "" } else { "*" };
    let source = match (get_source(code), code) {
        (OFF, 2..=4) => return start.append("(").append_number(code).append(")"),
        (OFF, _) => return InlineString::EMPTY,
        (BAR, _) => start.append("bar"),
        (point @ ..BAR, _) => start.append_number(point as u16),
        _ => start,
    };
    match get_destination(code) {
        OFF => source.append("/off"),
        point => source.append("/").append_number(point as u16).append(hit_mark),
    }
}
