//! Conway's engine and board files.

use pegs_and_pips::conway::{Board, Game, IllegalJump, Jump, Square, Verdict};
use proptest::prelude::*;

use crate::build_seeded_config;

/// Boards of at most `width` by `height`, with the first rows empty more often than not.
pub fn arbitrary_boards(width: usize, height: usize) -> impl Strategy<Value = Board> {
    (1..=width, 1..=height, 0..4_usize, 0.3..0.95).prop_flat_map(
        |(width, height, front, density)| {
            prop::collection::vec(
                prop::collection::vec(prop::bool::weighted(density), width),
                height,
            )
            .prop_map(move |rows| {
                let line = |(row, squares): (usize, &Vec<bool>)| {
                    squares
                        .iter()
                        .map(|&piece| if piece && row >= front { 'X' } else { '.' })
                        .chain(['\n'])
                        .collect::<String>()
                };
                rows.iter().enumerate().map(line).collect::<String>().parse().unwrap()
            })
        },
    )
}

proptest! {
    #![proptest_config(build_seeded_config(500))]

    #[test]
    fn boards_round_trip_with_and_without_the_size_line(board in arbitrary_boards(12, 12)) {
        prop_assert_eq!(&board.to_string().parse::<Board>().unwrap(), &board);
        prop_assert_eq!(&board.file().to_string().parse::<Board>().unwrap(), &board);
    }

    #[test]
    fn only_legal_jumps_are_made_and_undo_restores(board in arbitrary_boards(5, 5)) {
        for code in 0..6_usize.pow(4) {
            let [a, b, c, d] = [1, 6, 36, 216].map(|unit| code / unit % 6);
            let (jump, mut game) = (Jump::new([a, b, c, d]), Game::new(board.clone()));
            let is_legal = matches!((a.abs_diff(c), b.abs_diff(d)), (0, 2) | (2, 0))
                && (c < board.height() && d < board.width() && !board.has_piece(jump.to))
                && (board.has_piece(jump.from)
                    && board.has_piece(Square::new((a + c) / 2, (b + d) / 2)));
            prop_assert_eq!(
                (game.is_legal_move(jump), game.make_move(jump).is_ok()),
                (is_legal, is_legal)
            );
            prop_assert_eq!(
                game.board().pieces().count() + game.total_moves(),
                board.pieces().count()
            );
            prop_assert_eq!(game.is_solved(), game.board().pieces().any(|square| square.row == 0));
            prop_assert_eq!(game.undo(), is_legal.then_some(jump));
            prop_assert_eq!(game.board(), &board);
        }
    }
}

#[test]
fn game_lists_pieces_and_moves() {
    let (mut game, jump) = (Game::default(), Jump::new([3, 3, 1, 3]));
    assert_eq!(game.board().jumps_from(jump.from).collect::<Vec<_>>(), [jump]);
    assert_eq!((game.play([jump]), game.moves()), (Verdict::Unfinished, &[jump][..]));
    assert!(game.board().pieces().eq([Square::new(1, 3), Square::new(2, 1), Square::new(2, 2)]));
}

#[test]
fn illegal_move_names_its_rule() {
    for (indices, reason) in [
        ([2, 1, 2, usize::MAX], IllegalJump::OffBoard),
        ([usize::MAX, 1, 2, 1], IllegalJump::OffBoard),
        ([5, 3, 3, 3], IllegalJump::OffBoard),
        ([2, 2, 4, 4], IllegalJump::NotAJump),
        ([2, 0, 2, 2], IllegalJump::NoPiece),
        ([2, 1, 0, 1], IllegalJump::NothingToJump),
        ([2, 1, 2, 3], IllegalJump::Occupied),
    ] {
        assert_eq!(
            Game::default().play([Jump::new(indices)]),
            Verdict::Illegal { index: 0, reason }
        );
    }
}

#[test]
fn parses_file_variants() {
    let clean: Board = "3 2\n...\nXX.\n".parse().unwrap();
    #[cfg(feature = "utf16")]
    {
        let utf16: Vec<_> =
            "\u{feff}3 2\r\n...\r\nXX.".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Board::read(&utf16[..]).unwrap(), clean);
    }
    for text in [
        "\u{feff}3 2\r\n...\r\nXX.",
        "\n 3\t2 \n\n . . . \n\tx X .\n\n",
        "3,2\n...\nXX.",
        "3;2\n...\nXX.",
        "3x2\n...\nXX.",
        "3 x 2\n...\nXX.",
        "My puzzle\n# the first\n3 2\n...\nXX.",
        "...\nXX.",
        "...\n#NOTE\nXX.",
        "3 2 # width, height\n...\nXX.",
        "# no size\n...\n# 1 is the army\nXX.",
    ] {
        assert_eq!(text.parse::<Board>().unwrap(), clean, "{text:?}");
    }
}

#[test]
fn invalid_file_names_line_and_error() {
    for (text, cause) in [
        ("", "the file is empty: it holds no board"),
        ("0 2\n", "line 1: the width and the height must be at least 1"),
        ("3 2\n...\nXO.", "line 3, column 2: expected X or '.', found 'O'"),
        ("3 2\n...\nXX", "line 3: the size line says 3 wide and 2 high, but this row is 2 wide"),
        (
            "2 3\n...\nXX.",
            "line 1: the size line says 2 wide and 3 high, but the rows are 3 wide and 2 high; the width comes first",
        ),
        (
            "3 99999999999\n...",
            "line 1: the size line says 3 wide and 99999999999 high, but the rows are 3 wide and 1 high",
        ),
        ("... goal\n...\nXX.", "line 1, column 5: expected X or '.', found 'g'"),
        (
            "My puzzle\n...\nXX.",
            "line 1: expected the width and the height, or a row of X and '.', found \"My puzzle\"",
        ),
        (
            "#.#\n...\nXX.",
            "line 1: expected the width and the height, or a row of X and '.', found \"#.#\"",
        ),
        (
            "3 3 # size\n...\nXX.",
            "line 1: the size line says 3 wide and 3 high, but the rows are 3 wide and 2 high",
        ),
        (
            "   \n   \nXXX\nXXX",
            "line 1: this row has only spaces; write '.' for an empty square, or remove the line",
        ),
        ("Game 1\n1) 61: 13/7 8/7", "backgammon match files cannot be read as a board"),
        ("...\nXX", "line 2: this row is 2 wide, but the first row is 3 wide"),
    ] {
        assert_eq!(text.parse::<Board>().unwrap_err().to_string(), cause);
    }
    assert_eq!(
        Board::read(std::io::repeat(b'.')).unwrap_err().to_string(),
        "the file is larger than 32 MiB"
    );
}

#[test]
fn board_is_built_from_squares() {
    let board = Board::new(6, 5).unwrap().with_pieces(Board::default().pieces()).unwrap();
    assert_eq!(board, Board::default());
    assert_eq!(
        board.jumps().map(|jump| jump.to_string()).collect::<Vec<_>>(),
        ["2 2 2 0", "2 2 2 4", "2 3 4 3", "3 3 1 3"]
    );
    assert!(board.with_pieces([Square::new(5, 0)]).is_err());
    assert!(
        [(0, 1), (1, 0), (usize::MAX, 2), (1 << 13, 1 << 13)]
            .iter()
            .all(|size| Board::new(size.0, size.1).is_err())
    );
}
