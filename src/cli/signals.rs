//! Termination signals, which are deferred until processes are killed and the terminal is restored.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;

/// Records Ctrl-C, a termination request or a hangup, in place of the signal's default action.
pub struct TerminationSignals {
    /// The number of the signal received, or 0.
    received_signal: Arc<AtomicUsize>,
}

impl TerminationSignals {
    /// A signal that this process inherited as ignored, as under `nohup`, stays ignored.
    pub fn register() -> io::Result<Self> {
        let received_signal = Arc::new(AtomicUsize::new(0));
        let ignored_mask = read_ignored_signal_mask().unwrap_or(0);
        let hangup = [
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
        ];
        for &signal in TERM_SIGNALS.iter().chain(&hangup) {
            if ignored_mask >> (signal - 1) & 1 == 0 {
                signal_hook::flag::register_usize(
                    signal,
                    Arc::clone(&received_signal),
                    signal as usize,
                )?;
            }
        }
        Ok(Self { received_signal })
    }

    pub fn is_termination_requested(&self) -> bool {
        self.received_signal.load(Ordering::Relaxed) != 0
    }

    /// Ends this process by the signal received, if any, so that a shell loop around it stops too.
    pub fn raise_received_signal(&self) -> io::Result<()> {
        match self.received_signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}

/// Only Linux tells which signals are ignored without `unsafe`.
fn read_ignored_signal_mask() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16)
        .ok()
}
