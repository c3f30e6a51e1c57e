//! The rule for one step: which checkers a die can move. The generator and the validator share it.

use super::{IllegalPlay, PointSet, Position, Step};

/// The bitboards that the rules need during one turn.
#[derive(Clone, Copy, Debug)]
pub struct MoverBitboards {
    /// `stacks[n]` holds the points with more than `n` of the mover's checkers. Four levels
    /// suffice, since at most three steps precede the last one.
    stacks: [PointSet; 4],
    /// The points that the opponent has not closed. No step of the mover's changes them.
    open: PointSet,
    blots: PointSet,
    /// If true, neither the bar nor bearing off can affect this turn.
    is_midgame: bool,
}

impl MoverBitboards {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let open = position.get_points_above(-2) & PointSet::BOARD;
        let get_level = |count| position.get_points_above(count);
        let stacks = [get_level(0), get_level(1), get_level(2), get_level(3)];
        Self { stacks, open, blots: open - position.get_points_above(-1), is_midgame: false }
    }

    /// Returns a copy that skips the bar and bear-off checks, if no checker is on the bar and at
    /// least `step_count` checkers are outside the home board.
    ///
    /// With two checkers on 13 and one on 8, `outside` is {13, 8} and `paired` is {13}, which shows
    /// three checkers. That is enough for the two steps of 6,1, but not for the four of 6,6. A third
    /// checker on a point is not counted, which at worst leaves the usual checks in place.
    #[inline]
    pub fn try_as_midgame(&self, step_count: usize) -> Option<Self> {
        let (outside, paired) =
            (self.get_own_points() - PointSet::HOME, self.stacks[1] - PointSet::HOME);
        let second = outside.clear_highest() | paired;
        let has_enough_outside = if step_count == 2 {
            !second.is_empty()
        } else {
            outside.len() + paired.len() >= step_count
        };
        (has_enough_outside & !outside.intersects(PointSet::BAR))
            .then_some(Self { is_midgame: true, ..*self })
    }

    #[inline]
    pub fn is_midgame(&self) -> bool {
        self.is_midgame
    }

    #[inline]
    pub fn get_own_points(&self) -> PointSet {
        self.stacks[0]
    }

    #[inline]
    pub fn get_open_points(&self) -> PointSet {
        self.open
    }

    #[inline]
    pub fn get_blots(&self) -> PointSet {
        self.blots
    }

    /// Only the bar, if it holds a checker, and otherwise every own point.
    #[inline]
    fn get_movable_points(&self) -> PointSet {
        self.get_own_points()
            - PointSet::BOARD
                .mask_if(!self.is_midgame && self.get_own_points().intersects(PointSet::BAR))
    }

    #[inline]
    fn is_all_home(&self) -> bool {
        !self.is_midgame && (self.get_own_points() - PointSet::HOME).is_empty()
    }

    /// A die bears off from its own point, or from the highest occupied point if that is lower.
    #[inline]
    fn get_bear_off_sources(&self, die: u8) -> PointSet {
        let from = PointSet::from_point(die)
            | self.get_own_points().isolate_highest() & PointSet::from_points_up_to(die);
        from.mask_if(self.is_all_home())
    }

    /// Every step that `die` allows.
    #[inline]
    pub fn get_steps(&self, die: u8) -> StepSet {
        let sources = self.get_movable_points()
            & (self.open.shift_backward(die) | self.get_bear_off_sources(die));
        StepSet { sources, hitting_sources: self.blots.shift_backward(die), die }
    }

    /// Returns the step of `die` from a point of 0 to 25, or the rule that excludes it from
    /// [`Self::get_steps`].
    #[inline]
    pub fn validate_step(&self, from: u8, die: u8) -> Result<Step, IllegalPlay> {
        self.get_steps(die)
            .filter_sources(PointSet::from_point(from))
            .next()
            .ok_or_else(|| self.explain_illegal_step(from, die))
    }

    #[cold]
    fn explain_illegal_step(&self, from: u8, die: u8) -> IllegalPlay {
        if !self.get_own_points().contains(from) {
            IllegalPlay::NoChecker(from)
        } else if !self.get_movable_points().contains(from) {
            IllegalPlay::BarFirst
        } else if from > die {
            IllegalPlay::Closed(from - die)
        } else if self.is_all_home() {
            IllegalPlay::HigherChecker(die)
        } else {
            IllegalPlay::NotAllHome
        }
    }

    #[inline]
    pub fn apply_step(&self, step: Step) -> Self {
        let from = step.get_source();
        let to = from.shift_forward(step.die()) & PointSet::BOARD;
        let [one, two, three, four] = self.stacks;
        // At `from` each level takes the bit of the level above, and at `to` that of the level
        // below.
        let shift = |lower, this, higher| (this - from) | (higher & from) | (lower & to);
        let stacks = [
            shift(to, one, two),
            shift(one, two, three),
            shift(two, three, four),
            shift(three, four, PointSet::EMPTY),
        ];
        Self { stacks, blots: self.blots - to, ..*self }
    }
}

/// Steps of one die, which iterate from the highest source down.
#[derive(Clone, Copy)]
pub struct StepSet {
    sources: PointSet,
    hitting_sources: PointSet,
    die: u8,
}

impl StepSet {
    #[inline]
    pub fn get_sources(self) -> PointSet {
        self.sources
    }

    /// Removes and returns the next step. The result is unspecified if the set is empty.
    #[inline]
    pub fn pop_step_unchecked(&mut self) -> Step {
        let step = Step::new(self.sources, self.die, self.hitting_sources);
        self.sources = self.sources.clear_highest();
        step
    }

    /// Only the steps that start on `points`.
    #[inline]
    pub fn filter_sources(self, points: PointSet) -> Self {
        Self { sources: self.sources & points, ..self }
    }

    /// Only the steps that do not start on `points`.
    #[inline]
    pub fn exclude_sources(self, points: PointSet) -> Self {
        Self { sources: self.sources - points, ..self }
    }
}

impl Iterator for StepSet {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if self.sources.is_empty() { None } else { Some(self.pop_step_unchecked()) }
    }
}
