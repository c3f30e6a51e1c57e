//! Entering and leaving the alternate screen, on stderr.

use std::io::{self, BufWriter, Stderr};
use std::mem::ManuallyDrop;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};

/// Restores the terminal when dropped. Ratatui's own `Drop` panics if the terminal has hung up, so
/// it is never run.
pub struct TerminalGuard(pub ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stderr>>>>);

impl TerminalGuard {
    pub fn enter() -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::new(io::stderr()));
        let screen = Self(ManuallyDrop::new(Terminal::new(backend)?));
        terminal::enable_raw_mode()?;
        execute!(io::stderr(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        // These fail only if the terminal has gone, and then there is nothing to restore.
        let _ = execute!(io::stderr(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
