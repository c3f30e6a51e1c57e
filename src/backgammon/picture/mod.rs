//! The board as players know it: the mover's home at the bottom right.

mod svg;
mod text;

use super::{BAR, Play, Player, Record, Step, Turn};

/// A stack shows at most this many checkers. If there are more, the last is labelled with the
/// count.
const MAX_STACK_HEIGHT: u8 = 5;

/// A board, drawn as text by `Display` or as SVG, with the cube, the score and perhaps a play.
///
/// ```
/// use pegs_and_pips::backgammon::{Picture, Record, Turn};
///
/// let record: Record = "xGfwAGjQ5+ABUA:EYHuACAAIAAE".parse()?;
/// let turn = Turn::resolve(&record.situation()?, &"bar/22* 13/8".parse()?)?;
/// let text = Picture::new(record).with_turn(&turn).to_string();
/// assert!(text.contains("X plays 5,3: bar/22* 13/8"));
/// assert!(text.contains("X 2, O 4 in a match to 7; O owns the cube at 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Picture {
    record: Record,
    play: Option<Play>,
    is_coloured: bool,
}

/// A side's pip count, and its checkers on the bar and borne off.
struct SideSummary {
    pips: u32,
    bar: u8,
    off: u8,
}

impl Picture {
    /// A picture of a [`Record`] or a [`Situation`](super::Situation).
    pub fn new(record: impl Into<Record>) -> Self {
        Self { record: record.into(), play: None, is_coloured: false }
    }

    /// Shows the board at the start of `turn`, and marks its steps.
    pub fn with_turn(mut self, turn: &Turn) -> Self {
        self.record.position = turn.situation().position;
        self.record.roll = Some(turn.situation().roll);
        Self { play: Some(turn.play()), ..self }
    }

    /// Whether the text has a terminal's colour codes.
    pub fn coloured(self, is_coloured: bool) -> Self {
        Self { is_coloured, ..self }
    }

    /// The score and the cube, unless they are those of a new money game.
    fn format_match_state(&self, names: [&str; 2]) -> Option<String> {
        let (score, cube, mover) = (self.record.score(), self.record.cube(), self.record.on_roll());
        let name = |player: Player| names[usize::from(player != mover)];
        let points = [mover, mover.other()]
            .map(|player| format!("{} {}", name(player), score.points[player as usize]))
            .join(", ");
        let points = match (score.length, score.crawford) {
            (0, _) => (score.points != [0, 0]).then(|| format!("{points} for money")),
            (length, false) => Some(format!("{points} in a match to {length}")),
            (length, true) => Some(format!("{points} in a match to {length}, Crawford game")),
        };
        let cube = match cube.owner {
            Some(owner) => Some(format!("{} owns the cube at {}", name(owner), cube.value)),
            None => (cube.value > 1).then(|| format!("the cube is centred at {}", cube.value)),
        };
        points.into_iter().chain(cube).reduce(|points, cube| format!("{points}; {cube}"))
    }

    fn get_steps(&self) -> &[Step] {
        self.play.as_ref().map_or(&[], Play::steps)
    }

    /// The mover's, then the opponent's.
    fn summarize_sides(&self) -> [SideSummary; 2] {
        [self.record.position, self.record.position.flipped()].map(|side| SideSummary {
            pips: side.pips(),
            bar: side.at(BAR).unsigned_abs(),
            off: side.borne_off(),
        })
    }

    /// What `mover` has to do, or does.
    fn format_caption(&self, mover: &str) -> String {
        match (self.record.roll, self.play) {
            (None, _) => format!("{mover} to roll"),
            (Some(roll), None) => format!("{mover} to play {roll}"),
            (Some(roll), Some(play)) if play.steps().is_empty() => {
                format!("{mover} cannot play {roll}")
            }
            (Some(roll), Some(play)) => format!("{mover} plays {roll}: {}", play.standard()),
        }
    }
}
