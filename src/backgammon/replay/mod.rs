//! Replaying a `.mat` match file, and checking each play against the rules.
//!
//! ```
//! use pegs_and_pips::backgammon::replay::{Event, Replay};
//!
//! let text = "Game 1\n Ann : 0   Bo : 0\n 1) 61: 13/7 8/7    52: 24/19 13/11\n";
//! let mut replay = Replay::new(text.as_bytes());
//! let events = replay.by_ref().collect::<Result<Vec<_>, _>>()?;
//! let Event::Played { player, offence: Some(offence), .. } = &events[1] else { panic!() };
//! assert_eq!(format!("{player}: {offence}"), "Bo: illegal play \"52: 24/19 13/11\": point 19 is closed");
//! assert_eq!(replay.summary().to_string(), "games 1, plays 2, illegal 1");
//! # Ok::<(), std::io::Error>(())
//! ```

mod event;
mod game_state;
mod match_reader;

use std::fmt;
use std::io::{self, Read};

pub use self::event::{Event, Offence, Summary};
use self::match_reader::MatchReader;
pub use super::notation::matches::BadMatchLine;
use crate::text::{self, Decoded, LineReader};

/// An iterator over the events of a match file. It is `Send` if `R` is.
pub struct Replay<R> {
    lines: LineReader<Decoded<R>>,
    reader: MatchReader,
}

impl<R: Read> Replay<R> {
    /// A replay of the match, or the consecutive matches, in `source`.
    pub fn new(source: R) -> Self {
        Self { lines: LineReader::new(text::decode_stream(source)), reader: MatchReader::new() }
    }

    /// The counts so far.
    pub fn summary(&self) -> Summary {
        self.reader.game.summary
    }
}

impl<R: Read> fmt::Debug for Replay<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("summary", &self.summary()).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Replay<R> {
    type Item = io::Result<Event>;

    fn next(&mut self) -> Option<io::Result<Event>> {
        while self.reader.game.events.is_empty() && !self.reader.is_finished {
            match self.lines.read_line() {
                Ok(Some(line)) => self.reader.read_line(line),
                Ok(None) => self.reader.finish(),
                Err(error) => {
                    self.reader.finish();
                    return Some(Err(error));
                }
            }
        }
        self.reader.game.events.pop_front().map(Ok)
    }
}
