//! The `conway` program.

fn main() -> std::process::ExitCode {
    pegs_and_pips::cli::conway::main()
}
