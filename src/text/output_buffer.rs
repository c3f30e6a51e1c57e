//! An output buffer optimized for appending many short strings.
//!
//! A fixed-size copy is one instruction and a variable-size copy is a call. So a [`BufferCursor`]
//! always copies eight bytes, and then advances by the string's length.

use std::fmt;
use std::io;

/// A string of up to eight bytes, stored inline.
#[derive(Clone, Copy)]
pub struct InlineString {
    bytes: [u8; 8],
    len: u8,
}

impl InlineString {
    pub const EMPTY: Self = Self { bytes: [0; 8], len: 0 };

    pub const fn new(text: &str) -> Self {
        Self::EMPTY.append(text)
    }

    pub const fn append(mut self, text: &str) -> Self {
        let mut index = 0;
        while index < text.len() {
            self = self.append_byte(text.as_bytes()[index]);
            index += 1;
        }
        self
    }

    pub const fn append_number(mut self, number: u16) -> Self {
        if number >= 10 {
            self = self.append_number(number / 10);
        }
        self.append_byte(b'0' + (number % 10) as u8)
    }

    /// Every `i8` in decimal and followed by `suffix`, indexed by its bits.
    pub const fn build_i8_table(suffix: &str) -> [Self; 256] {
        let mut table = [Self::EMPTY; 256];
        let mut bits = 0;
        while bits < table.len() {
            let number = bits as i8;
            let sign = Self::new(if number < 0 { "-" } else { "" });
            table[bits] = sign.append_number(number.unsigned_abs() as u16).append(suffix);
            bits += 1;
        }
        table
    }

    const fn append_byte(mut self, byte: u8) -> Self {
        self.bytes[self.len as usize] = byte;
        self.len += 1;
        self
    }
}

static DECIMAL_I8: [InlineString; 256] = InlineString::build_i8_table("");

/// Writes up to [`BufferCursor::MAX_WRITE_BYTES`] bytes at the end of a [`OutputBuffer`].
pub struct BufferCursor<'a> {
    spare_capacity: &'a mut [u8; BufferCursor::CAPACITY_BYTES],
    written: usize,
}

impl BufferCursor<'_> {
    const MAX_WRITE_BYTES: usize = 1024;
    /// What one push can touch, as far as the compiler can prove from the types of the lengths.
    const WINDOW_BYTES: usize = 4 * u8::MAX as usize + 8;
    const CAPACITY_BYTES: usize = Self::MAX_WRITE_BYTES + Self::WINDOW_BYTES;

    #[inline]
    pub fn push_string(&mut self, string: InlineString) {
        self.push_prefixed_string([], string);
    }

    /// Appends up to four strings and then `last`. A loop computes the offsets in `prefix` once.
    #[inline(always)]
    pub fn push_prefixed_string<const N: usize>(
        &mut self,
        prefix: [InlineString; N],
        last: InlineString,
    ) {
        debug_assert!(self.written < Self::MAX_WRITE_BYTES);
        // The modulo is a no-op that lets the compiler drop the bounds checks.
        let start = self.written % Self::MAX_WRITE_BYTES;
        let window = &mut self.spare_capacity[start..][..Self::WINDOW_BYTES];
        let mut offset = 0;
        for string in prefix {
            window[offset..][..8].copy_from_slice(&string.bytes);
            offset += usize::from(string.len);
        }
        window[offset..][..8].copy_from_slice(&last.bytes);
        self.written += offset + usize::from(last.len);
    }

    #[inline]
    pub fn push_byte(&mut self, byte: u8) {
        debug_assert!(self.written < Self::MAX_WRITE_BYTES);
        self.spare_capacity[self.written % Self::MAX_WRITE_BYTES] = byte;
        self.written += 1;
    }

    #[inline]
    pub fn push_i8(&mut self, number: i8) {
        self.push_string(DECIMAL_I8[usize::from(number as u8)]);
    }

    /// Writes each number after a `separator`.
    #[inline]
    pub fn push_separated_i8s(&mut self, separator: u8, numbers: &[i8]) {
        for &number in numbers {
            self.push_byte(separator);
            self.push_i8(number);
        }
    }

    #[inline]
    pub fn push_number(&mut self, number: u16) {
        match i8::try_from(number) {
            Ok(small) => self.push_i8(small),
            Err(_) => self.push_string(InlineString::EMPTY.append_number(number)),
        }
    }
}

/// Like a `Vec<u8>` whose spare capacity is initialised, so that safe code can write into it.
#[derive(Default)]
pub struct OutputBuffer {
    bytes: Vec<u8>,
    len: usize,
}

impl OutputBuffer {
    /// Formats what `write` appends, for `Display` implementations.
    pub fn format_with(f: &mut fmt::Formatter<'_>, write: impl FnOnce(&mut Self)) -> fmt::Result {
        f.pad(&Self::build_string(write))
    }

    pub fn build_string(write: impl FnOnce(&mut Self)) -> String {
        let mut buffer = Self::default();
        write(&mut buffer);
        String::from_utf8_lossy(buffer.as_bytes()).into_owned()
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.get_spare_capacity(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    #[inline(always)]
    pub fn write_with_cursor(&mut self, write: impl FnOnce(&mut BufferCursor<'_>)) {
        let spare_capacity = self
            .get_spare_capacity(BufferCursor::CAPACITY_BYTES)
            .try_into()
            .expect("the slice has the requested length");
        let mut cursor = BufferCursor { spare_capacity, written: 0 };
        write(&mut cursor);
        self.len += cursor.written;
    }

    /// Appends the result of one read of at most `max_length` bytes, and returns its length.
    pub fn read_from(
        &mut self,
        source: &mut impl io::Read,
        max_length: usize,
    ) -> io::Result<usize> {
        loop {
            match source.read(self.get_spare_capacity(max_length)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(read_length) => {
                    self.len += read_length;
                    return Ok(read_length);
                }
            }
        }
    }

    #[inline]
    fn get_spare_capacity(&mut self, size: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + size {
            self.reserve_additional(size);
        }
        &mut self.bytes[self.len..self.len + size]
    }

    /// Grows by an eighth, since doubling would waste memory on a line near the length limit.
    #[cold]
    fn reserve_additional(&mut self, size: usize) {
        let required_length = self.len + self.len / 8 + size;
        self.bytes.reserve_exact(required_length - self.bytes.len());
        self.bytes.resize(required_length, 0);
    }
}

impl io::Write for OutputBuffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.extend(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
