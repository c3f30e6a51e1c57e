//! A roll of two dice.

use std::hash::{Hash, Hasher};

use super::Player;
use rand::{Rng, RngExt};
use thiserror::Error;

/// A die value outside 1 to 6.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[error("a die shows 1 to 6, not {0}")]
pub struct BadDie(pub i16);

/// Two dice. Their order is preserved for printing, but 6,1 equals 1,6.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Roll([u8; 2]);

impl Roll {
    /// The 21 different rolls: 1,1 then 2,1 and 2,2, and so on up to 6,6.
    pub const ALL: [Self; 21] = {
        let mut all = [Self([1, 1]); 21];
        let mut index = 1;
        while index < all.len() {
            let [larger, smaller] = all[index - 1].0;
            all[index].0 = if smaller < larger { [larger, smaller + 1] } else { [larger + 1, 1] };
            index += 1;
        }
        all
    };

    /// The roll of these two dice.
    ///
    /// # Errors
    /// If a die is outside 1 to 6.
    #[inline]
    pub fn new(first: u8, second: u8) -> Result<Self, BadDie> {
        Self::from_numbers(first.into(), second.into())
    }

    #[inline]
    pub(crate) fn from_numbers(first: i16, second: i16) -> Result<Self, BadDie> {
        let validate_die =
            |value| if (1..=6).contains(&value) { Ok(value as u8) } else { Err(BadDie(value)) };
        Ok(Self([validate_die(first)?, validate_die(second)?]))
    }

    /// A roll of two fair dice.
    #[inline]
    pub fn random(random: &mut (impl Rng + ?Sized)) -> Self {
        let outcome = random.random_range(0..36_u8);
        Self([1 + outcome / 6, 1 + outcome % 6])
    }

    /// The opening roll, and the player who plays it. Each player rolls one die until the two
    /// differ, and the player with the larger die starts.
    pub fn random_opening(random: &mut (impl Rng + ?Sized)) -> (Player, Self) {
        loop {
            let roll = Self::random(random);
            let [first, second] = roll.dice();
            if first != second {
                return (if first > second { Player::Zero } else { Player::One }, roll);
            }
        }
    }

    /// The probability of this roll: 1/36 for a double, and 2/36 for any other.
    #[inline]
    pub fn probability(self) -> f64 {
        if self.is_double() { 1.0 / 36.0 } else { 2.0 / 36.0 }
    }

    /// The dice in the order given.
    #[inline]
    pub fn dice(self) -> [u8; 2] {
        self.0
    }

    /// The larger die.
    #[inline]
    pub fn larger(self) -> u8 {
        self.0[0].max(self.0[1])
    }

    /// The smaller die.
    #[inline]
    pub fn smaller(self) -> u8 {
        self.0[0].min(self.0[1])
    }

    /// Whether both dice show the same number.
    #[inline]
    pub fn is_double(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The number of steps that the roll gives if none is blocked.
    #[inline]
    pub(crate) fn get_step_count(self) -> usize {
        if self.is_double() { 4 } else { 2 }
    }
}

impl PartialEq for Roll {
    fn eq(&self, other: &Self) -> bool {
        (self.larger(), self.smaller()) == (other.larger(), other.smaller())
    }
}

impl Hash for Roll {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.larger(), self.smaller()).hash(state);
    }
}
