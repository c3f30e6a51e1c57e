//! The two programs, run as users run them.

mod check;
mod class;
mod common_behaviour;
mod conway;
mod docs;
mod listing;
mod pictures;
mod replay;
mod solve;
mod test_command;
mod tools;
mod util;
