//! The generator of legal plays.
//!
//! Plays come in the listing's order: the larger die first, and at each step the sources from the
//! bar down. Of the sequences that reach one position only the first is listed. Masks exclude the
//! others before they are generated, so positions are never compared.

use super::{MoverBitboards, PointSet, Roll, Step, StepSet};

/// Receives the plays, in groups that differ only in their last step.
///
/// An implementation processes the shared steps once for each group.
pub trait PlaySink {
    /// Adds the plays that consist of `prefix` and one of `last_steps`, which may be empty.
    fn add_plays<const N: usize>(&mut self, prefix: [Step; N], last_steps: StepSet);
}

/// Gives `sink` every distinct legal play.
#[inline(always)]
pub fn generate_plays(mover: &MoverBitboards, roll: Roll, sink: &mut impl PlaySink) {
    let (larger, smaller) = (roll.larger(), roll.smaller());
    // The arms of each match make the same call, but the midgame arm compiles to less code.
    if roll.is_double() {
        let has_plays = match mover.try_as_midgame(4) {
            Some(mover) => generate_full_doubles(&mover, larger, sink),
            None => generate_full_doubles(mover, larger, sink),
        };
        if !has_plays {
            generate_partial_double(mover, larger, sink);
        }
        return;
    }
    let has_plays = match mover.try_as_midgame(2) {
        Some(mover) => generate_two_dice_plays(&mover, larger, smaller, sink),
        None => generate_two_dice_plays(mover, larger, smaller, sink),
    };
    if !has_plays {
        let steps = mover.get_steps(larger);
        sink.add_plays(
            [],
            if steps.get_sources().is_empty() { mover.get_steps(smaller) } else { steps },
        );
    }
}

#[inline(always)]
pub fn count_plays(mover: &MoverBitboards, roll: Roll) -> usize {
    struct PlayCounter(usize);

    impl PlaySink for PlayCounter {
        #[inline(always)]
        fn add_plays<const N: usize>(&mut self, _: [Step; N], last_steps: StepSet) {
            self.0 += last_steps.get_sources().len();
        }
    }

    let mut count = PlayCounter(0);
    generate_plays(mover, roll, &mut count);
    count.0
}

/// The plays that use two different dice. Returns whether there are any.
///
/// Take 6,1 with checkers on 13, 8 and 7. The first loop plays the 6 first: 13-7 and then 8-7 or
/// 7-6; 8-2 and then 13-12, 7-6 or 2-1; 7-1 and then 13-12. It leaves out `7-1,8-7`, a *refill*,
/// which ends as `8-2-1` does. The second loop plays the 1 first, and finds nothing new: `8-7,13-7`
/// is `13-7,8-7` again, and `13-12-6` is `13-7-6`. But were point 7 closed, or a blot on 12, then
/// `13-12-6` would be new.
#[inline(always)]
fn generate_two_dice_plays(
    mover: &MoverBitboards,
    larger: u8,
    smaller: u8,
    sink: &mut impl PlaySink,
) -> bool {
    let larger_die_steps = mover.get_steps(larger);
    let mut all_second_sources = PointSet::EMPTY;
    // The points from which one checker took both dice, the larger first, with no hit on the way.
    let mut chained_sources = PointSet::EMPTY;

    for first in larger_die_steps {
        let second_steps = mover.apply_step(first).get_steps(smaller);
        let continued_source =
            second_steps.get_sources().shift_backward(larger) & first.get_source();
        chained_sources |= continued_source - mover.get_blots().shift_backward(larger);
        // Refilling the point just left comes to the same as running through from further back.
        let refill = first.get_source().shift_backward(smaller) & chained_sources;
        sink.add_plays([first], second_steps.exclude_sources(refill));
        all_second_sources |= second_steps.get_sources();
    }

    // The small die first is new only if it makes possible a large step that was not.
    let commuting_sources = chained_sources - mover.get_blots().shift_backward(smaller);
    for first in mover.get_steps(smaller).filter_sources(find_enabling_sources(
        mover,
        larger_die_steps,
        smaller,
        larger,
        commuting_sources,
    )) {
        let repeated = larger_die_steps.get_sources()
            | (first.get_source() & commuting_sources).shift_forward(smaller);
        let second_steps = mover.apply_step(first).get_steps(larger).exclude_sources(repeated);
        sink.add_plays([first], second_steps);
        all_second_sources |= second_steps.get_sources();
    }
    !all_second_sources.is_empty()
}

/// The points from which a step of the smaller die can enable a new step of the larger.
#[inline(always)]
fn find_enabling_sources(
    mover: &MoverBitboards,
    larger_die_steps: StepSet,
    smaller: u8,
    larger: u8,
    commuting_sources: PointSet,
) -> PointSet {
    // The same checker can continue from a point where the larger die had no step.
    let continuing_sources = (mover.get_open_points().shift_backward(larger)
        - larger_die_steps.get_sources())
    .shift_backward(smaller)
        - commuting_sources;
    // Clearing the bar, or the last point outside the home board, enables other checkers.
    let outside = mover.get_own_points() - PointSet::HOME;
    let enables_others = !mover.is_midgame()
        & (outside.intersects(PointSet::BAR) | outside.clear_highest().is_empty());
    // Bearing off with the smaller die first reaches no new position.
    (continuing_sources | mover.get_own_points().mask_if(enables_others))
        - PointSet::from_points_up_to(smaller)
}

/// The plays that use a double four times. Returns whether there are any.
///
/// Any legal sequence stays legal when sorted by falling source, and different sets of steps
/// reach different positions. So each play appears exactly once if the sources never rise.
#[inline(always)]
fn generate_full_doubles(mover: &MoverBitboards, die: u8, sink: &mut impl PlaySink) -> bool {
    let advance = |mover: &MoverBitboards, step: Step| {
        let after = mover.apply_step(step);
        (after, after.get_steps(die).filter_sources(PointSet::from_points_up_to(step.from())))
    };
    let mut all_fourth_sources = PointSet::EMPTY;
    for first in mover.get_steps(die) {
        let (mover, second_steps) = advance(mover, first);
        for second in second_steps {
            let (mover, third_steps) = advance(&mover, second);
            for third in third_steps {
                let (_, fourth_steps) = advance(&mover, third);
                sink.add_plays([first, second, third], fourth_steps);
                all_fourth_sources |= fourth_steps.get_sources();
            }
        }
    }
    !all_fourth_sources.is_empty()
}

/// A double that cannot be played four times has one play at most: no step of a double ever
/// prevents another, so every step that can be made is made.
fn generate_partial_double(mover: &MoverBitboards, die: u8, sink: &mut impl PlaySink) {
    let get_highest_step = |mover: &MoverBitboards| {
        let steps = mover.get_steps(die);
        steps.filter_sources(steps.get_sources().isolate_highest())
    };
    let first_steps = get_highest_step(mover);
    let Some(first) = { first_steps }.next() else { return };
    let mover = mover.apply_step(first);
    let second_steps = get_highest_step(&mover);
    let Some(second) = { second_steps }.next() else { return sink.add_plays([], first_steps) };
    let third_steps = get_highest_step(&mover.apply_step(second));
    if third_steps.get_sources().is_empty() {
        sink.add_plays([first], second_steps);
    } else {
        sink.add_plays([first, second], third_steps);
    }
}
