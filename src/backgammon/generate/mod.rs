//! Seeded situations for testing move generators.

mod predicates;
mod random;
mod scenarios;

pub(super) use self::random::SituationGenerator;
use self::scenarios::Scenario;
pub(super) use self::scenarios::{ALL_RULES, RULE_SCENARIOS};
use super::rules::Situation;
use crate::text::impl_names;

/// What a generated situation tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It arises in a game of random plays.
    Game,
    /// The mover is on the bar.
    Bar,
    /// Some play bears off.
    Bearoff,
    /// There is no play.
    Blocked,
    /// Some of the dice can be played, but not all.
    Partial,
    /// Either die can be played but not both, so the larger must be.
    LargerDie,
    /// A case for each rule that `test` has a row for, then a few of all rules at once, and so on.
    #[default]
    Mix,
}

impl_names!(Kind {
    Game => "game",
    Bar => "bar",
    Bearoff => "bearoff",
    Blocked => "blocked",
    Partial => "partial",
    LargerDie => "larger-die",
    Mix => "mix"
});

impl Kind {
    /// The scenario for the situation at `index`, or `None` for a situation from a game.
    fn select_scenario(self, index: usize) -> Option<&'static Scenario> {
        use scenarios::*;
        let scenarios: &[&Scenario] = match self {
            Self::Game => &[],
            Self::Bar => &[&ENTERING_AGAINST, &ENTERING, &ENTERING_AGAINST, &ENTERING_DOUBLES],
            Self::Bearoff => &[
                &CONTACT,
                &BEARING_OFF,
                &COMING_HOME,
                &OVERSHOOTING,
                &DOUBLES_OFF,
                &DOUBLES_GAP,
                &DOUBLES_HOME,
                &LAST,
            ],
            Self::Blocked => &[&NO_PLAY],
            Self::Partial => &[&ONE_DIE, &BLOCKED_DOUBLES],
            Self::LargerDie => &[&LARGER_DIE],
            Self::Mix => {
                // Bearing off has the most ways to go wrong.
                let extra_scenarios = [Some(&CONTACT), Some(&DOUBLES_GAP), Some(&ALL_RULES), None];
                return RULE_SCENARIOS
                    .map(Some)
                    .into_iter()
                    .chain(extra_scenarios)
                    .nth(index % (RULE_SCENARIOS.len() + extra_scenarios.len()))
                    .flatten();
            }
        };
        scenarios.get(index % scenarios.len().max(1)).copied()
    }
}

/// An infinite iterator of situations, which a seed determines on every platform.
///
/// ```
/// use pegs_and_pips::backgammon::{Kind, Situations};
///
/// assert!(Situations::new(Kind::Blocked, 7).take(100).all(|situation| situation.count_plays() == 0));
/// ```
#[derive(Clone, Debug)]
pub struct Situations {
    kind: Kind,
    index: usize,
    generator: SituationGenerator,
}

impl Situations {
    /// Situations of `kind`.
    pub fn new(kind: Kind, seed: u64) -> Self {
        Self { kind, index: 0, generator: SituationGenerator::new(seed) }
    }
}

impl Iterator for Situations {
    type Item = Situation;

    fn next(&mut self) -> Option<Situation> {
        self.index += 1;
        Some(match self.kind.select_scenario(self.index - 1) {
            Some(scenario) => self.generator.generate_situation(scenario),
            None => self.generator.generate_game_situation(),
        })
    }
}
