//! Reading boards and verdicts out of a program's output, whatever else it prints.

use std::collections::BTreeSet;
use std::fmt;

/// What one line of the assignment's output says.
#[derive(Clone, Debug, PartialEq)]
pub enum OutputItem {
    BoardRow(String),
    /// With the move's four indices and its position, or with no numbers in interactive mode.
    IllegalMove(Vec<usize>),
    Solved,
    MoveCount(usize),
}

/// The exact line that the assignment specifies, without its line end.
impl fmt::Display for OutputItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BoardRow(row) => f.write_str(row),
            Self::IllegalMove(numbers) => match numbers[..] {
                [a, b, c, d, position, ..] => {
                    write!(f, "Conway: illegal move {a} {b} {c} {d} in position {position} for")
                }
                _ => f.write_str("illegal move"),
            },
            Self::Solved => f.write_str("SOLVED"),
            Self::MoveCount(count) => write!(f, "{count} moves"),
        }
    }
}

/// A line of output, without the differences in letter case and spacing.
pub struct OutputLine {
    /// In lower case, without whitespace.
    compact_text: String,
    /// The runs of letters and of digits, in lower case.
    words: Vec<String>,
}

impl OutputLine {
    pub fn new(line: &str) -> Self {
        let line = line.to_ascii_lowercase();
        let runs = line.as_bytes().chunk_by(|a, b| {
            (a.is_ascii_alphabetic(), a.is_ascii_digit())
                == (b.is_ascii_alphabetic(), b.is_ascii_digit())
        });
        let words = runs
            .filter(|run| run[0].is_ascii_alphanumeric())
            .map(|run| String::from_utf8_lossy(run).into_owned());
        Self { compact_text: line.split_whitespace().collect(), words: words.collect() }
    }

    /// The item that the line is, with no other text. An "illegal move" counts among other text too.
    pub fn parse_item(&self) -> Option<OutputItem> {
        if let Some(index) =
            self.words.array_windows().position(|words| words == &["illegal", "move"])
        {
            return Some(OutputItem::IllegalMove(
                self.words[index..].iter().filter_map(|word| word.parse().ok()).collect(),
            ));
        }
        if !self.compact_text.is_empty() && self.compact_text.chars().all(is_square) {
            return Some(OutputItem::BoardRow(self.compact_text.to_ascii_uppercase()));
        }
        match &self.words[..] {
            [word] if word == "solved" => Some(OutputItem::Solved),
            [count, word] if is_move_word(word) => count.parse().ok().map(OutputItem::MoveCount),
            _ => None,
        }
    }

    /// Whether the line says `item`, alone or among other text such as a prompt.
    fn contains_item(&self, item: &OutputItem) -> bool {
        let has_word = |expected: &str| self.words.iter().any(|word| word == expected);
        match (self.parse_item(), item) {
            (Some(OutputItem::IllegalMove(numbers)), OutputItem::IllegalMove(expected)) => {
                numbers.starts_with(expected)
            }
            (Some(parsed_item), _) => parsed_item == *item,
            (None, OutputItem::BoardRow(row)) => {
                let row = row.to_ascii_lowercase();
                self.compact_text.ends_with(&row)
                    || self
                        .compact_text
                        .split(|character| !is_square(character))
                        .any(|run| run == row)
            }
            (None, OutputItem::Solved) => has_word("solved") && !has_word("not"),
            (None, OutputItem::MoveCount(count)) => {
                has_word(&count.to_string()) && self.words.iter().any(|word| is_move_word(word))
            }
            (None, OutputItem::IllegalMove(_)) => false,
        }
    }
}

fn is_square(character: char) -> bool {
    character == 'x' || character == '.'
}

fn is_move_word(word: &str) -> bool {
    word == "move" || word == "moves"
}

/// An item of the expected output.
pub struct ExpectedItem {
    pub item: OutputItem,
    /// The number of items, starting with this one, that may be left out together.
    pub optional_length: usize,
}

pub enum Comparison {
    Equal,
    /// The output ends where the item at this index is expected.
    EndsAt(usize),
    /// The output says something else where the item at this index, or the end, is expected.
    DiffersAt(usize),
}

/// Compares `lines` with `expected`. A line may be skipped unless `is_significant` holds for it.
///
/// A prompt followed by a row can look like a banner that ends in dots, so this tracks every index
/// into `expected` that some reading of the lines so far has reached.
pub fn compare_output(
    lines: &[OutputLine],
    expected: &[ExpectedItem],
    is_significant: impl Fn(&OutputItem) -> bool,
) -> Comparison {
    let mut indices = BTreeSet::from([0]);
    for line in lines {
        let mut next_indices = BTreeSet::new();
        for &index in &indices {
            if expected.get(index).is_some_and(|next| line.contains_item(&next.item)) {
                let optional_length =
                    expected.get(index + 1).map_or(0, |next| next.optional_length);
                next_indices.extend([index + 1, index + 1 + optional_length]);
            }
        }
        if !line.parse_item().is_some_and(|item| is_significant(&item)) {
            next_indices.extend(&indices);
        }
        if next_indices.is_empty() {
            return Comparison::DiffersAt(indices.last().copied().unwrap_or(0));
        }
        indices = next_indices;
    }
    match indices.last().copied().unwrap_or(0) {
        index if index == expected.len() => Comparison::Equal,
        index => Comparison::EndsAt(index),
    }
}
