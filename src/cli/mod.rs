//! The two programs. Only this module opens files, starts processes and prints. It is not part of
//! the library's API.

mod application;
pub mod backgammon;
pub mod conway;
mod input;
mod manuals;
mod output;
mod signals;
mod test_command;

use application::{Application, ExitStatus};
