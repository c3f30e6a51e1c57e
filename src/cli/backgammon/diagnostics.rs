//! The messages about lines of situations, with the option or command that would help.

use std::fmt::Display;

use super::APPLICATION;
use crate::FileKind;
use crate::backgammon::BadSituation;
use crate::cli::input::InputFile;

pub const TITLE_MESSAGE: &str = "skipped as a title or header";
pub const NO_SITUATION_MESSAGE: &str = "there is no situation";

pub fn format_line_diagnostic(input: &InputFile, line: u64, message: impl Display) -> String {
    APPLICATION.format_diagnostic(format_args!("{input}:{line}: {message}"))
}

pub fn describe_bad_situation(error: &BadSituation) -> String {
    let hint = match error {
        BadSituation::NoRoll => "; give one with --dice, or write 28 numbers, not 26",
        BadSituation::NotASituation(_) | BadSituation::AfterId(_) => {
            "; --extract skips the text around situations"
        }
        BadSituation::WrongFileKind(kind) => get_file_kind_hint(*kind),
        _ => "",
    };
    format!("{error}{hint}")
}

pub fn get_file_kind_hint(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Match => "; `backgammon replay --situations` reads them",
        FileKind::Sgf | FileKind::XgBinary => {
            "; export a .mat file for `backgammon replay`, or copy an ID"
        }
        FileKind::SnowiePosition | FileKind::OpenGammonIds => {
            "; use an XGID or a GNU Backgammon ID"
        }
        FileKind::Binary => "; save it as text or CSV",
        FileKind::ConwayBoard => "; `conway -f` reads them",
        FileKind::Situations => "",
    }
}
