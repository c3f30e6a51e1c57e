//! Decoding a byte stream to UTF-8 with `\n` line ends.

use std::io::{self, Read};

/// A stream as [`decode_stream`] returns it.
#[cfg(feature = "utf16")]
pub type Decoded<R> = LineEndNormalizer<encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>>;
#[cfg(not(feature = "utf16"))]
pub type Decoded<R> = LineEndNormalizer<R>;

/// Decodes `source` by its byte-order mark, and normalizes line ends. Invalid UTF-8 passes through.
///
/// Without the `utf16` feature, [`normalize_to_ascii`](super::normalize_to_ascii) drops the mark.
pub fn decode_stream<R: Read>(source: R) -> Decoded<R> {
    #[cfg(feature = "utf16")]
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    normalize_line_ends(source)
}

/// Turns CRLF and a lone CR into LF, without waiting to see what follows a CR.
fn normalize_line_ends<R: Read>(source: R) -> LineEndNormalizer<R> {
    LineEndNormalizer { source, follows_cr: false }
}

pub struct LineEndNormalizer<R> {
    source: R,
    follows_cr: bool,
}

impl<R> LineEndNormalizer<R> {
    /// Rewrites `bytes` in place and returns their new length.
    fn normalize_in_place(&mut self, bytes: &mut [u8]) -> usize {
        let (mut input_offset, mut output_length) = (0, 0);
        while input_offset < bytes.len() {
            if std::mem::take(&mut self.follows_cr) && bytes[input_offset] == b'\n' {
                input_offset += 1;
            }
            let cr_offset = memchr::memchr(b'\r', &bytes[input_offset..]);
            let end = cr_offset.map_or(bytes.len(), |offset| input_offset + offset + 1);
            if output_length != input_offset {
                bytes.copy_within(input_offset..end, output_length);
            }
            output_length += end - input_offset;
            input_offset = end;
            if cr_offset.is_some() {
                bytes[output_length - 1] = b'\n';
                self.follows_cr = true;
            }
        }
        output_length
    }
}

impl<R: Read> Read for LineEndNormalizer<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let read_length = self.source.read(bytes)?;
            let output_length = self.normalize_in_place(&mut bytes[..read_length]);
            // Reading only the LF of a CRLF must not look like the end of the input.
            if output_length > 0 || read_length == 0 {
                return Ok(output_length);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalizes_line_ends_across_read_boundaries() {
        let text = b"a\r\nb\rc\n\r\n\rd\r";
        for split_index in 0..text.len() {
            let (head, tail) = text.split_at(split_index);
            let read = io::read_to_string(normalize_line_ends(head.chain(tail))).unwrap();
            assert_eq!(read, "a\nb\nc\n\n\nd\n", "split at {split_index}");
        }
    }
}
