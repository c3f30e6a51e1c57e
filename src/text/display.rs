//! Formatting untrusted input and counts for messages.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::decode_chars;

/// Formats `count` with `noun` in the singular or the plural: `1 move`, `2 moves`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Escapes the control characters and bidirectional overrides in `text`, which a terminal would
/// interpret.
pub fn escape_control_characters(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        let is_bidi_control =
            matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_bidi_control {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A piece of input. `Display` escapes it and truncates it to 60 characters, for use in a message.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Excerpt(Arc<[u8]>);

impl Excerpt {
    const MAX_DISPLAYED_CHARS: usize = 60;

    /// Stores only as much of `bytes` as `Display` needs.
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let max_length = char::MAX_LEN_UTF8 * Self::MAX_DISPLAYED_CHARS + 1;
        Self::new_untruncated(&bytes[..bytes.len().min(max_length)])
    }

    pub(crate) fn new_untruncated(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }

    /// The stored bytes, unescaped: all of a player's name, and up to 241 bytes of other input.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// [`Self::as_bytes`] as text, with U+FFFD for invalid UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = decode_chars(&self.0);
        let prefix: String = characters.by_ref().take(Self::MAX_DISPLAYED_CHARS).collect();
        let ellipsis = if characters.next().is_some() { "..." } else { "" };
        write!(f, "{}{ellipsis}", escape_control_characters(&prefix))
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
