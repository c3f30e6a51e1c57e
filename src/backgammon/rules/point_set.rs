//! Sets of points, as 32-bit masks.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::BAR;

/// The index of `point` in a mask and in a position: slot 1 is the bar, and slot 25 is point 1.
///
/// Slots increase as checkers advance. That is the order of the input line, and it makes the output
/// order (highest point first) an iteration from the lowest set bit.
#[inline]
pub const fn get_slot(point: u8) -> u8 {
    26 - point
}

/// A set of points, which may include the bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointSet(pub(super) u32);

impl PointSet {
    pub const EMPTY: Self = Self(0);
    pub const BAR: Self = Self::from_point(BAR);
    pub const BOARD: Self = Self::from_points_up_to(24);
    pub const HOME: Self = Self::from_points_up_to(6);

    #[inline]
    pub const fn from_point(point: u8) -> Self {
        Self(1 << get_slot(point))
    }

    /// Points 1 to `point`.
    #[inline]
    pub const fn from_points_up_to(point: u8) -> Self {
        Self(Self::from_point(0).0 - Self::from_point(point).0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn contains(self, point: u8) -> bool {
        self.intersects(Self::from_point(point))
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The set of the highest point alone.
    #[inline]
    pub fn isolate_highest(self) -> Self {
        Self(self.0.isolate_lowest_one())
    }

    #[inline]
    pub fn clear_highest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The points reached by moving `pips`. A checker that is borne off lands outside the board.
    #[inline]
    pub fn shift_forward(self, pips: u8) -> Self {
        Self(self.0 << pips)
    }

    /// The points from which `pips` lead to these.
    #[inline]
    pub fn shift_backward(self, pips: u8) -> Self {
        Self(self.0 >> pips)
    }

    /// These points if `condition` holds, and the empty set otherwise, without branching.
    #[inline]
    pub fn mask_if(self, condition: bool) -> Self {
        Self(self.0 & u32::from(condition).wrapping_neg())
    }

    /// The point numbers, from the highest down.
    #[inline]
    pub fn iter_points(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let highest = (!self.is_empty()).then(|| get_slot(self.0.trailing_zeros() as u8));
            self = self.clear_highest();
            highest
        })
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PointSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for PointSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for PointSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
