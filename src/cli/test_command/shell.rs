//! Writing the shell command that reproduces a run.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::harness::Input;
use crate::text::escape_control_characters;

/// Formats one line for a POSIX shell that runs `command` on `input`, in `directory` if given.
pub fn format_repeat_command(
    command: &[OsString],
    input: &Input,
    directory: Option<&Path>,
) -> String {
    let words: Vec<_> = command
        .iter()
        .map(OsString::as_os_str)
        .chain(input.args.iter().map(OsStr::new))
        .map(quote_word)
        .collect();
    let mut line = match (input.stdin.as_str(), words.join(" ")) {
        ("", command) => format!("{command} < /dev/null"),
        (stdin, command) if input.keeps_stdin_open => {
            format!("{{ {}; cat; }} | {command}", format_print_command(stdin))
        }
        (stdin, command) => format!("{} | {command}", format_print_command(stdin)),
    };
    if let Some(text) = &input.file {
        line = format!("{} > {} && {line}", format_print_command(text), Input::FILE);
    }
    match directory {
        // The leading `./` keeps a name from being read as an option, or looked up on CDPATH.
        Some(directory) => {
            format!("(cd {} && {line})", quote_word(Path::new(".").join(directory).as_os_str()))
        }
        None => line,
    }
}

fn format_print_command(text: &str) -> String {
    match text.strip_suffix('\n') {
        Some(line) if !line.contains(['\n', '\t', '\'', '\\']) => format!("echo '{line}'"),
        _ => format_printf_command(text.as_bytes()),
    }
}

fn format_printf_command(bytes: &[u8]) -> String {
    let escape_byte = |(index, &byte): (usize, &u8)| match byte {
        b'\n' => "\\n".into(),
        b'\t' => "\\t".into(),
        b' '..=b'~' if !b"%\\'!".contains(&byte) && (index, byte) != (0, b'-') => {
            char::from(byte).into()
        }
        _ => format!("\\{byte:03o}"),
    };
    format!("printf '{}'", bytes.iter().enumerate().map(escape_byte).collect::<String>())
}

/// Quotes `word` in printable characters only, since the line is shown in a terminal.
fn quote_word(word: &OsStr) -> String {
    let printable_word = word.to_str().filter(|word| escape_control_characters(word) == *word);
    if let Some(Ok(quoted)) = printable_word.map(shlex::try_quote) {
        return quoted.into_owned();
    }
    // Command substitution drops final line ends.
    let bytes = word.as_encoded_bytes();
    let line_end_count = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
    format!(
        "\"$({})\"{}",
        format_printf_command(&bytes[..bytes.len() - line_end_count]),
        "$'\\n'".repeat(line_end_count)
    )
}
