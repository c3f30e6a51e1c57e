//! What the assignment's two modes print.

use std::fmt;

use crate::conway::{Game, Jump, Verdict};

/// What the assignment's program prints for a list of moves, or for one move in play.
///
/// ```
/// use pegs_and_pips::conway::{Game, Jump, Reply};
///
/// let mut game: Game = ".\nX\nX\n".parse()?;
/// assert_eq!(Reply::to_move(&mut game, Jump::new([1, 0, 0, 0])).to_string(), "illegal move\n");
/// assert_eq!(Reply::to_move(&mut game, Jump::new([2, 0, 0, 0])).to_string(), "X\n.\n.\n1 moves\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reply<'a> {
    prefix: String,
    game: Option<&'a Game>,
    suffix: String,
}

impl<'a> Reply<'a> {
    /// Makes `jump` if it is legal, as the interactive mode does.
    pub fn to_move(game: &'a mut Game, jump: Jump) -> Self {
        if game.make_move(jump).is_err() {
            return Self::from_line("illegal move");
        }
        let suffix = game.is_solved().then(|| format!("{} moves\n", game.total_moves()));
        Self { prefix: String::new(), game: Some(game), suffix: suffix.unwrap_or_default() }
    }

    /// Makes `moves` up to the first illegal one, as the checking mode does.
    pub fn to_list(game: &'a mut Game, moves: &[impl Into<Jump> + fmt::Display + Copy]) -> Self {
        let verdict = game.play(moves.iter().map(|&written| written.into()));
        Self::from_verdict(game, verdict, moves)
    }

    /// The reply for `moves`, which have left `game` as it is with `verdict`.
    pub(crate) fn from_verdict(
        game: &'a Game,
        verdict: Verdict,
        moves: &[impl fmt::Display],
    ) -> Self {
        let prefix = match verdict {
            Verdict::Solved => return Self::from_line("SOLVED"),
            Verdict::Unfinished => String::new(),
            Verdict::Illegal { index, .. } => {
                format!("Conway: illegal move {} in position {} for\n", moves[index], index + 1)
            }
        };
        Self { prefix, game: Some(game), suffix: String::new() }
    }

    fn from_line(text: &str) -> Self {
        Self { prefix: format!("{text}\n"), game: None, suffix: String::new() }
    }
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.prefix)?;
        self.game.map_or(Ok(()), |game| game.fmt(f))?;
        f.write_str(&self.suffix)
    }
}
