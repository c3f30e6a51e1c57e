//! The exact text that the assignment specifies, apart from the choice of plays.

use crate::text::{Excerpt, format_count, split_lines};

/// Returns the first way in which `output` departs from one line of plays for each of
/// `case_count` cases. If it is not `is_complete`, only its whole lines are judged, not their number.
pub fn find_layout_error(output: &[u8], case_count: usize, is_complete: bool) -> Option<String> {
    let terminated_count = memchr::memchr_iter(b'\n', output).count();
    let judged_count = if is_complete { usize::MAX } else { case_count.min(terminated_count) };
    let judged_lines = split_lines(output).take(judged_count);
    for (number, line) in (1..).zip(judged_lines) {
        let line = line.trim_suffix(b"\r");
        if !is_answer_line(line) {
            let rule = "each line must be one answer and nothing else, \
                        such as \"24-18x-17;8-2,6-5.\", or \".\" for no play";
            return Some(format!("line {number} is \"{}\", but {rule}", Excerpt::new(line)));
        }
    }
    let line_count = split_lines(output).count();
    if is_complete && line_count != case_count {
        let counts = [format_count(line_count, "line"), format_count(case_count, "situation")];
        Some(format!(
            "the output has {} for {}, but each situation gets one line",
            counts[0], counts[1]
        ))
    } else if is_complete && !output.ends_with(b"\n") {
        Some("the last period must be followed by a line end".into())
    } else {
        None
    }
}

/// The points are not checked, since a wrong one is a wrong answer and not a presentation error.
fn is_answer_line(line: &[u8]) -> bool {
    let is_point = |point: &[u8]| match point.trim_suffix(b"x") {
        [b'0', _, ..] => false,
        digits => digits.iter().all(u8::is_ascii_digit),
    };
    let is_move =
        |text: &[u8]| text.contains(&b'-') && text.split(|&byte| byte == b'-').all(is_point);
    line.strip_suffix(b".").is_some_and(|plays| {
        plays.is_empty() || plays.split(|byte| b";,".contains(byte)).all(is_move)
    })
}
