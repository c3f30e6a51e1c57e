//! A scenario for each rule, whose situations exercise that rule and as few others as possible.

use std::ops::RangeInclusive;

use super::predicates::*;
use crate::backgammon::rules::{BAR, Plays, PointSet, Situation};

type CountRange = RangeInclusive<u8>;

/// Where some of the mover's checkers stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Bar,
    /// On point 24.
    Back,
    /// So far out that the roll cannot take them off or to point 1, if there is room for that.
    Far,
    Home,
    /// One die or two from home.
    NearHome,
    Anywhere,
    /// All on one far point.
    Stack,
    /// One to a point, anywhere.
    Spread,
}

#[derive(Clone, Copy)]
pub enum DiceKind {
    Different,
    Double,
    Any,
}

pub struct Scenario {
    /// The name of the rule's row in a report.
    pub name: &'static str,
    pub dice: DiceKind,
    pub own: &'static [(Zone, CountRange)],
    /// How many of the points within reach the opponent closes, and on how many there is a blot.
    pub closed_point_count: CountRange,
    pub blot_count: CountRange,
    /// Whether a candidate exercises the rule.
    pub predicate: fn(&Situation, &Plays) -> bool,
    /// The number of cases in the rule's row.
    pub case_count: usize,
}

const fn define_scenario(
    name: &'static str,
    dice: DiceKind,
    own: &'static [(Zone, CountRange)],
    predicate: fn(&Situation, &Plays) -> bool,
) -> Scenario {
    Scenario {
        name,
        dice,
        own,
        closed_point_count: 0..=0,
        blot_count: 0..=0,
        predicate,
        case_count: 40,
    }
}

impl Scenario {
    const fn set_opponents(self, closed_point_count: CountRange, blot_count: CountRange) -> Self {
        Self { closed_point_count, blot_count, ..self }
    }

    const fn set_case_count(self, case_count: usize) -> Self {
        Self { case_count, ..self }
    }
}

use DiceKind::{Any, Different, Double};
use Zone::{Anywhere, Back, Bar, Far, Home, NearHome, Spread, Stack};

pub const PLAIN: Scenario = define_scenario(
    "plain moves",
    Different,
    &[(Anywhere, 0..=2), (Back, 0..=1), (Far, 1..=1)],
    is_plain_play,
);
pub const CLOSED: Scenario =
    define_scenario("closed points", Different, &[(Far, 2..=3)], is_plain_play)
        .set_opponents(1..=3, 0..=0);
pub const NO_STOP: Scenario = define_scenario(
    "one checker needs an open point between two dice",
    Different,
    &[(Far, 2..=2)],
    has_blocked_intermediate_points,
)
.set_opponents(2..=2, 0..=0);
pub const ORDER: Scenario = define_scenario(
    "either die may be played first",
    Different,
    &[(Far, 1..=2)],
    needs_both_orders,
)
.set_opponents(0..=2, 0..=1);
pub const HITS: Scenario =
    define_scenario("hits and their x marks", Different, &[(Far, 1..=3)], hits_in_either_order)
        .set_opponents(0..=0, 1..=3);
pub const ENTERING: Scenario = define_scenario(
    "the bar is emptied first",
    Different,
    &[(Bar, 1..=3), (Far, 1..=2)],
    uses_all_dice,
);
pub const ENTERING_AGAINST: Scenario = define_scenario(
    "entering against closed points and blots",
    Different,
    &[(Bar, 1..=2), (Far, 1..=2)],
    enters_against_opponent,
)
.set_opponents(0..=2, 0..=2)
.set_case_count(60);
pub const BOTH_DICE: Scenario = define_scenario(
    "both dice are played if they can be",
    Different,
    &[(Far, 1..=2)],
    must_avoid_dead_end,
)
.set_opponents(1..=3, 0..=0);
pub const LARGER_DIE: Scenario = define_scenario(
    "the larger die is played if only one can be",
    Different,
    &[(Bar, 0..=1), (Far, 0..=1), (Home, 0..=2)],
    forces_larger_die,
)
.set_opponents(1..=2, 0..=1);
pub const ONE_DIE: Scenario = define_scenario(
    "one die is played if the other is blocked",
    Different,
    &[(Bar, 0..=1), (Far, 1..=2)],
    is_partial,
)
.set_opponents(2..=4, 0..=0);
pub const DOUBLES: Scenario = define_scenario("doubles", Double, &[(Far, 2..=4)], uses_all_dice);
pub const BLOCKED_DOUBLES: Scenario = define_scenario(
    "doubles that can be played in part",
    Double,
    &[(Bar, 0..=1), (Far, 1..=2)],
    is_partial,
)
.set_opponents(1..=2, 0..=0);
pub const HITTING_DOUBLES: Scenario =
    define_scenario("doubles that hit", Double, &[(Stack, 2..=2), (Far, 0..=1)], has_hit)
        .set_opponents(0..=0, 1..=3);
pub const ENTERING_DOUBLES: Scenario =
    define_scenario("doubles from the bar", Double, &[(Bar, 1..=5), (Far, 1..=2)], uses_all_dice);
pub const NOT_HOME: Scenario = define_scenario(
    "no bearing off until all are home",
    Different,
    &[(NearHome, 1..=2), (Home, 1..=2), (Bar, 0..=1)],
    is_plain_play,
);
pub const COMING_HOME: Scenario = define_scenario(
    "coming home and bearing off in one turn",
    Different,
    &[(NearHome, 1..=1), (Home, 1..=3)],
    bears_off,
);
pub const BEARING_OFF: Scenario =
    define_scenario("bearing off", Different, &[(Home, 3..=5)], bears_off_exactly);
pub const OVERSHOOTING: Scenario = define_scenario(
    "bearing off with a die larger than needed",
    Different,
    &[(Home, 2..=4)],
    overshoots_in_either_order,
);
pub const CONTACT: Scenario = define_scenario(
    "bearing off with contact",
    Any,
    &[(Home, 2..=4), (NearHome, 0..=1)],
    bears_off_in_contact,
)
.set_opponents(0..=2, 0..=2)
.set_case_count(100);
pub const OPPONENT_BEHIND: Scenario = define_scenario(
    "bearing off in front of an opposing checker",
    Any,
    &[(Home, 1..=3)],
    overshoots_past_opponent,
)
.set_opponents(0..=0, 0..=1);
pub const DOUBLES_OFF: Scenario =
    define_scenario("doubles that bear off", Double, &[(Home, 2..=7)], bears_off)
        .set_case_count(60);
pub const DOUBLES_GAP: Scenario = define_scenario(
    "doubles that fill a gap and bear off from it",
    Double,
    &[(Home, 3..=5)],
    fills_gap,
);
pub const DOUBLES_HOME: Scenario = define_scenario(
    "doubles that come home and bear off",
    Double,
    &[(NearHome, 1..=3), (Home, 1..=4)],
    bears_off,
)
.set_case_count(80);
pub const LAST: Scenario = define_scenario(
    "the last checker",
    Any,
    &[(Home, 0..=1), (NearHome, 0..=1)],
    bears_off_last_checker,
)
.set_opponents(0..=0, 0..=1);
pub const NO_PLAY: Scenario =
    define_scenario("no play", Any, &[(Bar, 0..=2), (Anywhere, 1..=2)], |_, plays| {
        plays.is_empty()
    })
    .set_opponents(1..=4, 0..=0);
pub const STACKS: Scenario =
    define_scenario("tall stacks", Different, &[(Stack, 5..=13), (Far, 1..=2)], adds_to_stack);
pub const HUNDREDS: Scenario =
    define_scenario("answers of hundreds of plays", Double, &[(Spread, 9..=13)], |_, plays| {
        (300..1200).contains(&plays.len())
    })
    .set_case_count(4);

/// Every rule at once.
pub const ALL_RULES: Scenario = define_scenario(
    "",
    Any,
    &[(Bar, 0..=1), (Anywhere, 0..=3), (NearHome, 0..=2), (Home, 0..=8)],
    |_, _| true,
)
.set_opponents(0..=4, 0..=3);

#[rustfmt::skip]
pub const RULE_SCENARIOS: [&Scenario; 27] = [
    &PLAIN, &CLOSED, &NO_STOP, &ORDER, &HITS, &ENTERING, &ENTERING_AGAINST,
    &BOTH_DICE, &LARGER_DIE, &ONE_DIE,
    &DOUBLES, &BLOCKED_DOUBLES, &HITTING_DOUBLES, &ENTERING_DOUBLES,
    &NOT_HOME, &COMING_HOME, &BEARING_OFF, &OVERSHOOTING, &CONTACT, &OPPONENT_BEHIND,
    &DOUBLES_OFF, &DOUBLES_GAP, &DOUBLES_HOME, &LAST,
    &NO_PLAY, &STACKS, &HUNDREDS,
];

impl Zone {
    /// The points of the zone, for a roll of so many `pips`.
    pub fn get_points(self, pips: u8) -> PointSet {
        match self {
            Bar => PointSet::from_point(BAR),
            Back => PointSet::from_point(24),
            Far | Stack => {
                PointSet::from_points_up_to(23)
                    - PointSet::from_points_up_to((pips + 1).clamp(7, 19))
                    - PointSet::from_point(pips + 1)
            }
            Home => PointSet::HOME,
            NearHome => PointSet::from_points_up_to(6 + (2 * pips / 3).min(12)) - PointSet::HOME,
            Anywhere | Spread => PointSet::BOARD,
        }
    }
}
