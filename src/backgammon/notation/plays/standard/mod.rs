//! Writing plays in standard notation, as GNU Backgammon does: `bar/22* 13/8(2)`.

mod layout;
mod token;

use std::cmp::Reverse;
use std::fmt;
use std::hint::select_unpredictable;

use self::layout::{MAX_STEPS, get_layout};
use self::token::{
    HIT_MARK, SOURCE_MASK, TokenCode, encode_step, get_destination, get_token_string,
};
use crate::backgammon::rules::{
    MoverBitboards, Play, PlaySink, PointSet, Situation, Step, StepSet, generate_plays,
};
use crate::text::{BufferCursor, InlineString, OutputBuffer};

const NO_PLAY: InlineString = InlineString::new("no play");
const PLAY_SEPARATOR: InlineString = InlineString::new("; ");

/// Writes `steps`, which are sorted by descending source, and then `suffix`. Of several steps to one
/// point, only the first may have a hit mark.
#[inline(always)]
fn write_steps<const N: usize>(
    steps: [TokenCode; N],
    suffix: InlineString,
    cursor: &mut BufferCursor<'_>,
) {
    // The length is a power of two, so that a modulo replaces each bounds check.
    let mut padded_steps = [0; 2 * MAX_STEPS];
    padded_steps[..N].copy_from_slice(&steps);
    let get_step = |index: u8| padded_steps[usize::from(index) % padded_steps.len()];
    let (layout, mut tokens) = (get_layout(steps), [InlineString::EMPTY; N]);
    for (token, template) in tokens.iter_mut().zip(layout) {
        let source = get_step(template.source_step) & SOURCE_MASK;
        let destination = get_step(template.destination_step) & !SOURCE_MASK;
        *token = get_token_string(source | destination | template.constant_bits);
    }
    cursor.push_prefixed_string(tokens, suffix);
}

struct StandardSink<'a>(&'a mut OutputBuffer);

impl PlaySink for StandardSink<'_> {
    #[inline(always)]
    fn add_plays<const N: usize>(&mut self, prefix: [Step; N], last_steps: StepSet) {
        let prefix = prefix.map(encode_step);
        self.0.write_with_cursor(
            #[inline(always)]
            |cursor| {
                for step in last_steps {
                    let last = encode_step(step);
                    match prefix[..] {
                        // The generator sorts a double, but not the steps of two different dice.
                        [first] => {
                            let is_sorted = first & !HIT_MARK >= last & !HIT_MARK;
                            let higher = select_unpredictable(is_sorted, first, last);
                            write_steps([higher, first ^ last ^ higher], PLAY_SEPARATOR, cursor);
                        }
                        [a, b] => write_steps([a, b, last], PLAY_SEPARATOR, cursor),
                        [a, b, c] => write_steps([a, b, c, last], PLAY_SEPARATOR, cursor),
                        _ => write_steps([last], PLAY_SEPARATOR, cursor),
                    }
                }
            },
        );
    }
}

/// Appends one line with the plays of `situation`.
#[inline(always)]
pub fn write_plays(situation: &Situation, out: &mut OutputBuffer) {
    let start = out.len();
    generate_plays(
        &MoverBitboards::new(&situation.position),
        situation.roll,
        &mut StandardSink(out),
    );
    if out.len() == start {
        write_play(&Play::PASS, out);
    } else {
        out.truncate(out.len() - "; ".len());
    }
    out.extend(b"\n");
}

/// Appends `play`, whose steps can be in any order.
pub fn write_play(play: &Play, out: &mut OutputBuffer) {
    let mut padded_steps = play.get_padded_steps().map(|step| encode_step(step) & !HIT_MARK);
    let steps = &mut padded_steps[..play.steps().len()];
    steps.sort_unstable_by_key(|&step| Reverse(step));
    let mut unmarked_hits = play.get_hit_points();
    for step in &mut *steps {
        let destination = get_destination(*step);
        *step |= if unmarked_hits.contains(destination) { HIT_MARK } else { 0 };
        unmarked_hits = unmarked_hits - PointSet::from_point(destination);
    }
    out.write_with_cursor(|cursor| match *steps {
        [a] => write_steps([a], InlineString::EMPTY, cursor),
        [a, b] => write_steps([a, b], InlineString::EMPTY, cursor),
        [a, b, c] => write_steps([a, b, c], InlineString::EMPTY, cursor),
        [a, b, c, d] => write_steps([a, b, c, d], InlineString::EMPTY, cursor),
        _ => cursor.push_string(NO_PLAY),
    });
}

impl Play {
    /// The play in standard notation, as GNU Backgammon writes it.
    pub fn standard(self) -> impl fmt::Display {
        fmt::from_fn(move |f| OutputBuffer::format_with(f, |out| write_play(&self, out)))
    }
}
