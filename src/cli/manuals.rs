//! Shell completions and man pages, generated from the argument definitions.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::{Arg, Command, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::output;

const RELEASE_DATE: &str = "2027-01-07";

#[derive(Subcommand)]
pub enum ManualCommand {
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Print the man page of the program, or of one subcommand
    Man { subcommand: Option<String> },
}

impl ManualCommand {
    pub fn print_manual(&self, mut command: Command) -> Result<()> {
        // The completion generators panic when a write fails, so they write to memory.
        let mut text = Vec::new();
        command.build();
        match self {
            Self::Completions { shell } => {
                let name = command.get_name().to_owned();
                clap_complete::generate(*shell, &mut command, name, &mut text);
            }
            Self::Man { subcommand: None } => render_man_page(&command, &mut text)?,
            Self::Man { subcommand: Some(name) } => {
                let subcommand = command
                    .find_subcommand(name)
                    .with_context(|| format!("man: there is no subcommand \"{name}\""))?;
                render_man_page(subcommand, &mut text)?;
            }
        }
        output::write_stdout(|out| out.write_all(&text))
    }
}

/// Renders the page with our own synopsis, since clap_mangen's omits `--` and the options' values.
fn render_man_page(command: &Command, out: &mut Vec<u8>) -> io::Result<()> {
    let page = Man::new(command.clone())
        .date(RELEASE_DATE)
        .source(concat!("pegs-and-pips ", env!("CARGO_PKG_VERSION")));
    page.render_title(out)?;
    page.render_name_section(out)?;
    build_synopsis(command).to_writer(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    if command.has_subcommands() {
        page.render_subcommands_section(out)?;
    }
    if command.get_after_help().is_some() {
        page.render_extra_section(out)?;
    }
    Ok(())
}

fn build_synopsis(command: &Command) -> Roff {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    let options = command.get_arguments().filter(|argument| {
        !argument.is_positional() && !["help", "version"].contains(&argument.get_id().as_str())
    });
    let arguments: String = options
        .chain(command.get_positionals())
        .map(|argument| format!(" {}", format_argument(argument)))
        .collect();
    let mut synopsis = Roff::new();
    synopsis.control("SH", ["SYNOPSIS"]).text([bold(name), roman(arguments)]);
    if command.has_subcommands() {
        synopsis.control("br", []).text([bold(name), roman(" SUBCOMMAND [ARGUMENT]...")]);
    }
    synopsis
}

fn format_argument(argument: &Arg) -> String {
    // `Display` gives `--timeout <SECONDS>`, `<PLAY>...` or `[FILE]...`.
    let text = argument.to_string().replace(['<', '>', '[', ']'], "");
    let text = if argument.is_last_set() { format!("-- {text}") } else { text };
    if argument.is_required_set() { text } else { format!("[{text}]") }
}
