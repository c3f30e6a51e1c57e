//! Predicates that tell whether a situation exercises a rule.

use crate::backgammon::rules::{BAR, MoverBitboards, OFF, Play, Plays, PointSet, Situation, Step};

fn iter_steps(plays: &Plays) -> impl Iterator<Item = Step> {
    plays.iter().flat_map(|play| play.steps()).copied()
}

pub fn has_hit(_: &Situation, plays: &Plays) -> bool {
    iter_steps(plays).any(Step::hits)
}

pub fn bears_off(_: &Situation, plays: &Plays) -> bool {
    iter_steps(plays).any(|step| step.to() == OFF)
}

pub fn uses_all_dice(situation: &Situation, plays: &Plays) -> bool {
    plays.or_pass()[0].steps().len() == situation.roll.get_step_count()
}

pub fn is_partial(situation: &Situation, plays: &Plays) -> bool {
    !plays.is_empty()
        && !uses_all_dice(situation, plays)
        && !bears_off(situation, plays)
        && (situation.roll.is_double() || !forces_larger_die(situation, plays))
}

/// Whether some first step leaves the other die with no use.
fn has_dead_end(Situation { position, roll }: &Situation) -> bool {
    let (mover, [one, other]) = (MoverBitboards::new(position), roll.dice());
    let is_stuck = |first, second| {
        mover
            .get_steps(first)
            .any(|step| mover.apply_step(step).get_steps(second).get_sources().is_empty())
    };
    is_stuck(one, other) || is_stuck(other, one)
}

pub fn forces_larger_die(situation: &Situation, plays: &Plays) -> bool {
    let [played] = *plays.or_pass()[0].steps() else { return false };
    let mut smaller = MoverBitboards::new(&situation.position).get_steps(situation.roll.smaller());
    played.die() == situation.roll.larger() && smaller.any(|step| step.to() != played.to())
}

/// Both dice are played in either order, and nothing is borne off.
pub fn is_plain_play(situation: &Situation, plays: &Plays) -> bool {
    uses_all_dice(situation, plays)
        && !bears_off(situation, plays)
        && !has_dead_end(situation)
        && is_order_independent(situation, plays)
}

pub fn needs_both_orders(situation: &Situation, plays: &Plays) -> bool {
    uses_all_dice(situation, plays) && !is_order_independent(situation, plays)
}

pub fn must_avoid_dead_end(situation: &Situation, plays: &Plays) -> bool {
    uses_all_dice(situation, plays) && has_dead_end(situation)
}

/// A checker could land after both dice, but after neither alone.
pub fn has_blocked_intermediate_points(situation: &Situation, plays: &Plays) -> bool {
    let (mover, [one, other]) = (MoverBitboards::new(&situation.position), situation.roll.dice());
    let (own, open) = (mover.get_own_points(), mover.get_open_points());
    is_plain_play(situation, plays)
        && (own - open.shift_backward(one) - open.shift_backward(other))
            .intersects(open.shift_backward(one + other))
}

pub fn enters_against_opponent(Situation { position, roll }: &Situation, plays: &Plays) -> bool {
    !plays.is_empty() && roll.dice().iter().any(|die| position.at(BAR - die) < 0)
}

pub fn hits_in_either_order(situation: &Situation, plays: &Plays) -> bool {
    has_hit(situation, plays) && is_order_independent(situation, plays)
}

pub fn overshoots_in_either_order(situation: &Situation, plays: &Plays) -> bool {
    has_overshoot(situation, plays) && is_order_independent(situation, plays)
}

fn has_overshoot(_: &Situation, plays: &Plays) -> bool {
    iter_steps(plays).any(|step| step.from() < step.die())
}

pub fn overshoots_past_opponent(Situation { position, .. }: &Situation, plays: &Plays) -> bool {
    let is_ahead = |step: Step| {
        (PointSet::HOME - PointSet::from_points_up_to(step.from()))
            .iter_points()
            .any(|point| position.at(point) < 0)
    };
    iter_steps(plays).any(|step| step.from() < step.die() && is_ahead(step))
}

pub fn bears_off_exactly(situation: &Situation, plays: &Plays) -> bool {
    bears_off(situation, plays)
        && !has_overshoot(situation, plays)
        && is_order_independent(situation, plays)
}

pub fn bears_off_in_contact(situation: &Situation, plays: &Plays) -> bool {
    bears_off(situation, plays) && situation.position.has_contact()
}

/// The point of a double's own number is empty, and two checkers can get there in a step each.
pub fn fills_gap(Situation { position, roll }: &Situation, _: &Plays) -> bool {
    position.at(roll.larger()) == 0 && position.at(2 * roll.larger()) >= 2
}

pub fn bears_off_last_checker(situation: &Situation, plays: &Plays) -> bool {
    situation.position.borne_off() == 14 && bears_off(situation, plays)
}

pub fn adds_to_stack(situation: &Situation, plays: &Plays) -> bool {
    iter_steps(plays).any(|step| situation.position.at(step.to()) >= 5)
        && is_order_independent(situation, plays)
}

/// Whether each order of two different dice reaches every position.
fn is_order_independent(Situation { position, roll }: &Situation, plays: &Plays) -> bool {
    let (mover, [one, other]) = (MoverBitboards::new(position), roll.dice());
    [(one, other), (other, one)].into_iter().all(|(first, second)| {
        let seconds = |step| {
            mover
                .apply_step(step)
                .get_steps(second)
                .map(move |last| position.apply_unchecked(Play::new([step], last)))
        };
        plays
            .positions()
            .all(|end| mover.get_steps(first).flat_map(seconds).any(|reached| reached == end))
    })
}
