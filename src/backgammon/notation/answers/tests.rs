use super::*;

/// Formats each answer as its text and its period, joined by `|`.
fn format_segments(output: &str, delimiter: Delimiter) -> String {
    let mut answers = Vec::new();
    let on_segment = |segment: Segment<'_>| {
        if let Segment::Answer(answer) = segment
            && answer.kind != AnswerKind::BlankLine
        {
            let text = answer.text.map_or("too long".into(), String::from_utf8_lossy);
            answers.push(format!("{text:.24}{}", if answer.has_period { "." } else { "" }));
        }
        ControlFlow::Continue(())
    };
    split_answers(output.as_bytes(), delimiter, on_segment).unwrap();
    answers.join("|")
}

#[test]
fn ignores_text_around_moves() {
    for delimiter in [Delimiter::LineEnd, Delimiter::Period] {
        for prefix in [
            "",
            "Plays: ",
            "Enter board (or quit) ",
            "  1\t",
            "1. ",
            ">",
            "Roll 6-1: ",
            "43 - ",
            "Case #2: ",
        ] {
            let output = format!(
                "Lab 4, 2027-01-06\nLoading ...\n1/5 done\n5 -3 0\n{prefix}24-18x,6-5;8-2.\n{prefix}.\n"
            );
            assert_eq!(format_segments(&output, delimiter), "24-18x,6-5;8-2.|.", "{prefix:?}");
        }
    }
}

#[test]
fn keeps_numbers_and_pass_words_that_are_joined_to_a_move() {
    for answer in
        ["6-5;6-8.", "6-8;6-5.", "6-5,3--2.", "6/5;no play", "pass;6/5", "6/5;bar/26", "6-5;7"]
    {
        assert_eq!(format_segments(answer, Delimiter::LineEnd), answer);
    }
    assert_eq!(format_segments("6-5;\n6-8.", Delimiter::Period), "6-5;6-8.");
    assert_eq!(format_segments("1 6-5;\n2 6-4. 2 plays", Delimiter::Period), "6-5;6-4.");
}

#[test]
fn recognizes_passes_and_positions() {
    let position = ["0"; 26].join(",");
    let output = format!("(no-play)\nFan.\nfirst pass done\n> {position}\n{position}; 6,1\nDone.");
    assert_eq!(
        format_segments(&output, Delimiter::LineEnd),
        "(no-play)|Fan.|0,0,0,0,0,0,0,0,0,0,0,0,"
    );
}

#[test]
fn joins_only_line_breaks_inside_a_token() {
    for (output, expected) in [
        ("6-5;\n\n6-4.6-\n3..", "6-5;6-4.|6-3.|."),
        ("24-1\n8-13.", "24-18-13."),
        ("18-1\n8-3.", "18-1;8-3."),
        ("6-0\n5-0.", "6-0;5-0."),
        ("13/7\n8/7.", "13/7 8/7."),
        ("Case 1\n6-5\n.", "6-5."),
        ("no pl\nay.b\nar/2\n2.", "no play.|bar/22."),
    ] {
        assert_eq!(format_segments(output, Delimiter::Period), expected);
    }
}

#[test]
fn reports_an_answer_over_the_limit_on_one_line_or_two() {
    let half = "6-5;".repeat(MAX_LINE_BYTES / 8 + 1);
    assert_eq!(format_segments(&format!("{half}{half}.\n."), Delimiter::Period), "too long|.");
    assert_eq!(format_segments(&format!("{half}\n{half}."), Delimiter::Period), "too long.");
}

#[test]
fn number_of_three_digits_is_not_a_point() {
    assert_eq!(format_segments("24-189\n24-180\n249-5", Delimiter::LineEnd), "");
}
