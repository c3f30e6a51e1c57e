//! The `backgammon` program.

fn main() -> std::process::ExitCode {
    pegs_and_pips::cli::backgammon::main()
}
