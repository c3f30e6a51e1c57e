//! Which tokens a play is written with: `13/9 13/9 9/5 9/5` is `13/5(2)`.
//!
//! That depends only on how the steps relate to each other. So the layout is computed at compile
//! time for every set of relations, and writing a play takes no branch.

use super::token::{
    CONTINUED_SOURCE, HIT_MARK, LEADING_SPACE, TokenCode, get_destination, get_source,
};

pub const MAX_STEPS: usize = 4;
/// In place of a step's index. A token takes no field from it.
const NO_STEP: usize = MAX_STEPS;

/// A token, made of the source of one step, the destination and hit mark of another, and constant bits.
#[derive(Clone, Copy)]
pub struct TokenTemplate {
    pub source_step: u8,
    pub destination_step: u8,
    pub constant_bits: TokenCode,
}

impl TokenTemplate {
    const fn new(source_step: usize, destination_step: usize, constant_bits: TokenCode) -> Self {
        Self {
            source_step: source_step as u8,
            destination_step: destination_step as u8,
            constant_bits,
        }
    }
}

/// A play of `N` steps has at most `N` tokens. The rest are empty.
pub type Layout = [TokenTemplate; MAX_STEPS];

/// A set of the three kinds of relation below, with one bit each.
type Relations = usize;
const RELATION_SET_COUNT: usize = 1 << 12;

/// Step `later` starts where step `earlier` ends.
const fn get_chain_bit(earlier: usize, later: usize) -> Relations {
    1 << (later * (later - 1) / 2 + earlier)
}

/// Step `later` has the same points as the step before it.
const fn get_repeat_bit(later: usize) -> Relations {
    1 << (5 + later)
}

/// Step `earlier`, which is not the last, hits.
const fn get_hit_bit(earlier: usize) -> Relations {
    1 << (9 + earlier)
}

static LAYOUTS: [Layout; RELATION_SET_COUNT] = {
    let mut table = [build_layout(0); RELATION_SET_COUNT];
    let mut relations = 1;
    while relations < RELATION_SET_COUNT {
        table[relations] = build_layout(relations);
        relations += 1;
    }
    table
};

/// `steps` must be sorted by descending source.
#[inline(always)]
pub fn get_layout<const N: usize>(steps: [TokenCode; N]) -> &'static Layout {
    let mut relations = 0;
    for later in 1..N {
        let previous = steps[later - 1];
        relations += get_hit_bit(later - 1) * usize::from(previous & HIT_MARK != 0);
        relations += get_repeat_bit(later) * usize::from(previous & !HIT_MARK == steps[later]);
        for earlier in 0..later {
            let is_chained = get_destination(steps[earlier]) == get_source(steps[later]);
            relations += get_chain_bit(earlier, later) * usize::from(is_chained);
        }
    }
    &LAYOUTS[relations]
}

/// The steps of one checker, by index.
#[derive(Clone, Copy)]
struct CheckerPath {
    steps: [usize; MAX_STEPS],
    length: usize,
}

/// Adds each step to the first path that ends at its source. A path has the index of its first step.
const fn build_paths(relations: Relations) -> [CheckerPath; MAX_STEPS] {
    let mut paths = [CheckerPath { steps: [0; MAX_STEPS], length: 0 }; MAX_STEPS];
    let mut step = 0;
    while step < MAX_STEPS {
        let mut index = 0;
        while index < step {
            let CheckerPath { steps, length } = paths[index];
            if length > 0 && relations & get_chain_bit(steps[length - 1], step) != 0 {
                break;
            }
            index += 1;
        }
        let path = &mut paths[index];
        path.steps[path.length] = step;
        path.length += 1;
        step += 1;
    }
    paths
}

const fn build_layout(relations: Relations) -> Layout {
    let paths = build_paths(relations);
    let mut layout = [TokenTemplate::new(NO_STEP, NO_STEP, 0); MAX_STEPS];
    let (mut index, mut token_count) = (0, 0);
    while index < MAX_STEPS {
        let path = paths[index];
        let (mut source_step, mut constant_bits) =
            (index, if index > 0 { LEADING_SPACE } else { 0 });
        let mut offset = 0;
        while offset < path.length {
            let step = path.steps[offset];
            offset += 1;
            // An intermediate point is written only if the checker hits there.
            if offset == path.length || relations & get_hit_bit(step) != 0 {
                layout[token_count] = TokenTemplate::new(source_step, step, constant_bits);
                token_count += 1;
                (source_step, constant_bits) = (NO_STEP, CONTINUED_SOURCE);
            }
        }
        // Equal paths are adjacent, and are written once with their number.
        let mut path_count = 1;
        index += 1;
        while index < MAX_STEPS
            && relations & get_repeat_bit(index) != 0
            && paths[index].length == path.length
        {
            path_count += 1;
            index += 1;
        }
        if path_count > 1 && path.length > 0 {
            layout[token_count] = TokenTemplate::new(NO_STEP, NO_STEP, path_count);
            token_count += 1;
        }
    }
    layout
}
