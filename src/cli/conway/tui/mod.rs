//! The terminal UI of `conway play` and `conway edit`.

mod app;
mod background_solver;
mod editor;
mod player;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use ratatui::crossterm::event;

use self::app::{Action, App};
pub use self::editor::Editor;
pub use self::player::Player;
use self::screen::Screen;
use self::terminal::TerminalGuard;
use crate::cli::signals::TerminationSignals;
use crate::conway::Game;

/// How often the solver's status and the signals are checked.
const POLL_INTERVAL: Duration = Duration::from_millis(30);

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Runs `app` until the user quits or a signal arrives, and calls `save_game` after each change.
pub fn run_app(app: &mut dyn App, save_game: impl Fn(&Game) -> Result<()>) -> Result<()> {
    let signals = TerminationSignals::register()?;
    let (mut terminal, mut screen, mut needs_redraw) =
        (TerminalGuard::enter().context("terminal")?, Screen::default(), true);
    // Reading never returns once the terminal has hung up, so it has its own thread.
    let (sender, events) = mpsc::channel();
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    while !signals.is_termination_requested() {
        needs_redraw |= app.poll_solver();
        if needs_redraw {
            terminal
                .0
                .draw(|frame| screen.draw_view(&app.build_view(), frame))
                .context("terminal")?;
        }
        let event = events.recv_timeout(POLL_INTERVAL).ok().transpose().context("terminal")?;
        needs_redraw = event.is_some();
        let Some(action) = event.and_then(|event| screen.translate_event(&event)) else { continue };
        if let Action::Quit = action {
            break;
        }
        let is_changed = app.handle_action(action);
        if is_changed {
            save_game(app.build_view().game)?;
        }
    }
    Ok(())
}
