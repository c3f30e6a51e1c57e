//! Generating random situations for a scenario, by rejection sampling.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::scenarios::{DiceKind, Scenario, Zone};
use crate::backgammon::rules::{Plays, PointSet, Position, Roll, Situation};
use crate::sampling::sample_index;

#[derive(Clone, Debug)]
pub struct SituationGenerator {
    random: Xoshiro256PlusPlus,
    plays: Plays,
    /// The random game in progress.
    game: Position,
}

impl SituationGenerator {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            plays: Plays::new(),
            game: Position::OPENING,
        }
    }

    /// The next situation of a game of random plays.
    pub fn generate_game_situation(&mut self) -> Situation {
        let situation = Situation { position: self.game, roll: Roll::random(&mut self.random) };
        self.plays.fill(&situation);
        let choice = self.sample_index(self.plays.len());
        let next = self.plays.successors().nth(choice);
        self.game = next.filter(|next| !next.is_finished()).unwrap_or(Position::OPENING);
        situation
    }

    pub fn generate_situation(&mut self, scenario: &Scenario) -> Situation {
        loop {
            let Some(situation) = self
                .generate_candidate(scenario)
                .filter(|situation| !situation.position.is_finished())
            else {
                continue;
            };
            self.plays.fill(&situation);
            if (scenario.predicate)(&situation, &self.plays) {
                return situation;
            }
        }
    }

    fn generate_candidate(&mut self, scenario: &Scenario) -> Option<Situation> {
        let first = self.sample_range(&(1..=6));
        let second = match scenario.dice {
            DiceKind::Double => first,
            DiceKind::Any if self.sample_index(3) == 0 => first,
            DiceKind::Different | DiceKind::Any => 1 + (first + self.sample_range(&(0..=4))) % 6,
        };
        let roll = Roll::new(first, second).ok()?;
        let distances: &[u8] = if roll.is_double() {
            &[first, 2 * first, 3 * first, 4 * first]
        } else {
            &[first, second, first + second]
        };

        let (mut track, mut own) = ([0; 26], PointSet::EMPTY);
        for (zone, count) in scenario.own {
            let mut points = zone.get_points(*distances.last()?);
            for _ in 0..self.sample_range(count) {
                let point = self.choose_point(points)?;
                track[usize::from(point)] += 1;
                own |= PointSet::from_point(point);
                match zone {
                    Zone::Stack => points = PointSet::from_point(point),
                    Zone::Spread => points = points - own,
                    _ => {}
                }
            }
        }

        let within_reach =
            distances.iter().fold(PointSet::EMPTY, |all, &pips| all | own.shift_forward(pips));
        let mut free_points = (within_reach & PointSet::BOARD) - own;
        for (count, stacks) in [
            (&scenario.closed_point_count, &[2, 2, 2, 2, 3, 3, 4, 10][..]),
            (&scenario.blot_count, &[1]),
        ] {
            for _ in 0..self.sample_range(count) {
                let Some(point) = self.choose_point(free_points) else { break };
                track[usize::from(point)] = -stacks[self.sample_index(stacks.len())];
                free_points = free_points - PointSet::from_point(point);
            }
        }
        self.add_irrelevant_checkers(&mut track, scenario, own | within_reach);
        Some(Situation { position: Position::from_track(track).ok()?, roll })
    }

    /// Adds opposing checkers that must not affect the plays, on none of `relevant_points`. In a
    /// bear-off they make contact only if the scenario has other opposing checkers too.
    fn add_irrelevant_checkers(
        &mut self,
        track: &mut [i8; 26],
        scenario: &Scenario,
        relevant_points: PointSet,
    ) {
        let is_contested = *scenario.blot_count.end() > 0;
        let avoids_contact =
            !is_contested && scenario.own.iter().any(|(zone, _)| *zone == Zone::Home);
        let excluded_points = if avoids_contact {
            relevant_points | PointSet::from_points_up_to(18)
        } else {
            relevant_points
        };
        let candidate_points = if is_contested && self.sample_index(2) == 0 {
            PointSet::HOME
        } else {
            PointSet::BOARD
        };
        let lacks_opponent = track.iter().all(|&count| count >= 0);
        if let Some(point) = self
            .choose_point(candidate_points - excluded_points)
            .filter(|_| lacks_opponent || self.sample_index(2) == 0)
        {
            track[usize::from(point)] = -(self.sample_range(&(1..=2)) as i8);
        }
        if is_contested && self.sample_index(3) == 0 {
            track[0] = -[1, 1, 2][self.sample_index(3)];
        }
    }

    fn choose_point(&mut self, points: PointSet) -> Option<u8> {
        points.iter_points().nth(self.sample_index(points.len()))
    }

    fn sample_range(&mut self, range: &RangeInclusive<u8>) -> u8 {
        range.start() + self.sample_index(usize::from(range.end() - range.start()) + 1) as u8
    }

    fn sample_index(&mut self, length: usize) -> usize {
        sample_index(&mut self.random, length)
    }
}
