//! Text input and output that both games share. Nothing here depends on either game.

mod decode;
mod display;
mod line_reader;
mod named_enum;
mod output_buffer;
mod parse;

pub(crate) use decode::{Decoded, decode_stream};
pub use display::Excerpt;
pub(crate) use display::{escape_control_characters, format_count};
pub use line_reader::LineTooLong;
pub(crate) use line_reader::{Line, LineBlock, LineBlockReader, LineReader, MAX_LINE_BYTES};
pub use named_enum::UnknownName;
pub(crate) use named_enum::impl_names;
pub(crate) use output_buffer::{BufferCursor, InlineString, OutputBuffer};
pub(crate) use parse::{
    ByteSet, collect_exactly, decode_chars, normalize_to_ascii, parse_decimal, split_digits,
    split_lines, strip_prefix_ignore_case, trim_cell,
};
