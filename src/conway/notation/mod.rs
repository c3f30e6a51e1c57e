//! Conway's Soldiers as text: board files and moves.

pub mod board_file;
pub mod moves;
mod reply;

pub use board_file::BadBoard;
pub use moves::BadMove;

pub use reply::Reply;
