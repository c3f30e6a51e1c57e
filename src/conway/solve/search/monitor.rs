//! The limits of a search: its deadline and its observer.

use std::ops::ControlFlow;
use std::time::Instant;

use crate::conway::solve::{Bounds, Limit};

pub struct SearchMonitor<'a> {
    pub bounds: Bounds,
    deadline: Option<Instant>,
    observer: &'a mut dyn FnMut(Bounds) -> ControlFlow<()>,
}

impl<'a> SearchMonitor<'a> {
    pub fn new(
        deadline: Option<Instant>,
        observer: &'a mut dyn FnMut(Bounds) -> ControlFlow<()>,
    ) -> Self {
        Self { bounds: Bounds { at_least: 1, at_most: None }, deadline, observer }
    }

    pub fn check_limits(&mut self) -> Result<(), Limit> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Limit::Time);
        }
        (self.observer)(self.bounds).continue_value().ok_or(Limit::Cancelled)
    }
}
