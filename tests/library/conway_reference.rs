//! The assignment's `Conway` program as a student might write it. Each rule can be broken.

use pegs_and_pips::testing::{End, Input, Run};

crate::bugs! {
    NoJumpUp NoJumpDown NoJumpLeft NoJumpRight KeepsJumpedPiece KeepsMovedPiece
    NeedsNoPiece NeedsNothingToJump LandsOnPieces LandsOnPiecesGoingLeft NeedsNothingGoingDown
    AllowsDiagonal AllowsKnight AllowsThree AllowsFour AllowsStep AllowsStayingPut
    WrapsAtRightEdge CrashesBelowBoard StartsOffBoard RefusesLastRow RefusesLastColumn RefusesFirstColumn
    SwapsWidthAndHeight ReadsOneDigit HoldsThirtyColumns ReadsOctal NeedsSingleSpaces
    PositionFromZero ShowsFirstBoard ReportsLastIllegal GoesOnAfterIllegal IllegalTakesPiece
    CountsIllegal CountsOneLess SolvedInRowOne IgnoresLastColumnOfGoal
    PlaysOnWhenSolved WaitsForInputWhenSolved LoopsAtEnd DropsLastLine WrongDefault
    NeedsBareSizeLine CrashesOnNegativeIndex CrashesOnWords CrashesOnMissingFile
}

struct Board(Vec<Vec<bool>>, Option<Bug>);

impl Board {
    fn get_square(&self, row: usize, column: usize) -> Option<bool> {
        let wraps = self.1 == Some(Bug::WrapsAtRightEdge) && column == self.0[0].len();
        let (row, column) = if wraps { (row + 1, 0) } else { (row, column) };
        self.0.get(row)?.get(column).copied()
    }

    fn set_square(&mut self, row: usize, column: usize, piece: bool) {
        if let Some(square) = self.0.get_mut(row).and_then(|row| row.get_mut(column)) {
            *square = piece;
        }
    }

    fn make_move(&mut self, [a, b, c, d]: [usize; 4]) -> Result<bool, End> {
        use Bug::*;
        let (bug, rows, columns) = (self.1, c as i64 - a as i64, d as i64 - b as i64);
        let (has, over) = (|expected_bug| bug == Some(expected_bug), ((a + c) / 2, (b + d) / 2));
        let is_refused = match (bug, rows, columns) {
            (Some(CrashesBelowBoard), ..) if c == self.0.len() => return Err(End::Signal(11)),
            (Some(AllowsStayingPut), 0, 0) => return Ok(self.get_square(a, b) == Some(true)),
            (Some(NoJumpUp), -2, 0)
            | (Some(NoJumpDown), 2, 0)
            | (Some(NoJumpLeft), 0, -2)
            | (Some(NoJumpRight), 0, 2) => true,
            (Some(RefusesLastRow), ..) => c + 1 == self.0.len(),
            (Some(RefusesLastColumn), _, 2) => d + 1 == self.0[0].len(),
            (Some(RefusesFirstColumn), _, -2) => d == 0,
            _ => false,
        };
        let is_jump = matches!(
            (bug, rows.abs().min(columns.abs()), rows.abs().max(columns.abs())),
            (_, 0, 2)
                | (Some(AllowsDiagonal), 2, 2)
                | (Some(AllowsKnight), 1, 2)
                | (Some(AllowsThree), 0, 3)
                | (Some(AllowsFour), 0, 4)
                | (Some(AllowsStep), 0, 1)
        );
        let has_piece =
            self.get_square(a, b).map_or(has(StartsOffBoard), |piece| piece || has(NeedsNoPiece));
        let has_other = self.get_square(over.0, over.1) == Some(true)
            || has(NeedsNothingToJump)
            || (has(NeedsNothingGoingDown) && rows > 0);
        let is_free = self.get_square(c, d).is_some_and(|piece| {
            !piece || has(LandsOnPieces) || (has(LandsOnPiecesGoingLeft) && columns < 0)
        });
        let is_legal = is_jump && has_piece && has_other && is_free && !is_refused;
        if is_legal {
            self.set_square(a, b, has(KeepsMovedPiece));
            self.set_square(over.0, over.1, has(KeepsJumpedPiece));
            self.set_square(c, d, true);
        } else if has(IllegalTakesPiece) {
            self.set_square(a, b, false);
        }
        Ok(is_legal)
    }

    fn is_solved(&self) -> bool {
        let rows = if self.1 == Some(Bug::SolvedInRowOne) && self.0.len() > 11 { 2 } else { 1 };
        let columns = self.0[0].len() - usize::from(self.1 == Some(Bug::IgnoresLastColumnOfGoal));
        self.0[..rows].iter().any(|row| row[..columns].contains(&true))
    }

    fn format_rows(&self) -> String {
        self.0
            .iter()
            .flat_map(|row| row.iter().map(|&piece| if piece { 'X' } else { '.' }).chain(['\n']))
            .collect()
    }
}

pub fn run_program(input: &Input, bug: Option<Bug>) -> Run {
    run_variant(input, bug, false)
}

/// A correct program that goes on checking moves after the puzzle is solved.
pub fn run_checking_after_solved(input: &Input) -> Run {
    run_variant(input, None, true)
}

fn run_variant(input: &Input, bug: Option<Bug>, checks_after_solved: bool) -> Run {
    let mut out = String::new();
    let end = run_main(input, bug, checks_after_solved, &mut out).err().unwrap_or(End::Exit(0));
    Run { stdout: out.into(), stderr: Vec::new(), end }
}

fn run_main(
    input: &Input,
    bug: Option<Bug>,
    checks_after_solved: bool,
    out: &mut String,
) -> Result<(), End> {
    use Bug::*;
    let (has, error_exit) = (|expected_bug| bug == Some(expected_bug), End::Exit(1));
    let is_interactive = input.args.first().is_some_and(|arg| arg == "-i");
    let (text, args) = match &input.args[usize::from(is_interactive)..] {
        [flag, _, args @ ..] if flag == "-f" => (
            input.file.as_deref().ok_or(if has(CrashesOnMissingFile) {
                End::Signal(6)
            } else {
                error_exit
            })?,
            args,
        ),
        args if has(WrongDefault) => ("6 5 ...... ...... .XXX.. ..X... ......", args),
        args => ("6 5 ...... ...... .XXX.. ...X.. ......", args),
    };
    if has(NeedsBareSizeLine) && text.lines().next().is_some_and(|line| line != line.trim_end()) {
        return Err(error_exit);
    }
    if has(CrashesOnNegativeIndex) && args.iter().any(|argument| argument == "-2") {
        return Err(End::Signal(11));
    }
    let mut words = text.split_whitespace();
    let mut size = || words.next()?.parse().ok().filter(|&size: &usize| size > 0);
    let (width, height) = size().zip(size()).ok_or(error_exit)?;
    let squares: Vec<_> = words.flat_map(str::chars).map(|square| square == 'X').collect();
    let mut board = Board(
        squares
            .chunks(if has(SwapsWidthAndHeight) { height } else { width })
            .map(Vec::from)
            .collect(),
        bug,
    );
    if squares.len() != width * height || (has(HoldsThirtyColumns) && width > 30) {
        return Err(error_exit);
    }
    let index = |word: &str| match bug {
        Some(ReadsOneDigit) => word.trim_start_matches('0').get(..1).unwrap_or("0").parse().ok(),
        Some(ReadsOctal) if word.starts_with('0') => usize::from_str_radix(word, 8).ok(),
        _ => word.parse::<u32>().ok().map(|index| index as usize),
    };
    if !is_interactive {
        let indices =
            args.iter().map(|arg| index(arg)).collect::<Option<Vec<_>>>().ok_or(error_exit)?;
        return check_moves(board, indices.as_chunks().0, checks_after_solved, out);
    }

    *out += &board.format_rows();
    let mut moves = 0;
    for line in
        input.stdin.split_inclusive('\n').filter(|line| line.ends_with('\n') || !has(DropsLastLine))
    {
        let words: Vec<_> = if has(NeedsSingleSpaces) {
            line.trim_end_matches('\n').split(' ').collect()
        } else {
            line.split_whitespace().collect()
        };
        let Some(Ok(jump)) =
            words.into_iter().map(index).collect::<Option<Vec<_>>>().map(TryInto::try_into)
        else {
            if has(CrashesOnWords) { return Err(End::Signal(6)) } else { continue }
        };
        let is_legal = board.make_move(jump)?;
        moves += usize::from(is_legal || has(CountsIllegal));
        *out += &if is_legal { board.format_rows() } else { "illegal move\n".into() };
        if board.is_solved() && is_legal {
            *out += &format!("{} moves\n", moves - usize::from(has(CountsOneLess)));
            if has(WaitsForInputWhenSolved) && input.keeps_stdin_open {
                return Err(End::Hang);
            } else if !has(PlaysOnWhenSolved) {
                return Ok(());
            }
        }
    }
    if has(LoopsAtEnd) { Err(End::Hang) } else { Ok(()) }
}

fn check_moves(
    mut board: Board,
    moves: &[[usize; 4]],
    checks_after_solved: bool,
    out: &mut String,
) -> Result<(), End> {
    use Bug::*;
    let (bug, first, mut message) = (board.1, board.format_rows(), None);
    let has = |expected_bug| bug == Some(expected_bug);
    for (position, &[a, b, c, d]) in (usize::from(!has(PositionFromZero))..).zip(moves) {
        if board.is_solved() && !checks_after_solved {
            break;
        }
        if !board.make_move([a, b, c, d])? && (message.is_none() || has(ReportsLastIllegal)) {
            let shown_board =
                if has(ShowsFirstBoard) { first.clone() } else { board.format_rows() };
            message = Some((
                format!("Conway: illegal move {a} {b} {c} {d} in position {position} for\n"),
                shown_board,
            ));
            if !has(ReportsLastIllegal) && !has(GoesOnAfterIllegal) {
                break;
            }
        }
    }
    *out += &match message {
        Some((message, _)) if has(GoesOnAfterIllegal) => message + &board.format_rows(),
        Some((message, shown_board)) => message + &shown_board,
        None if board.is_solved() => "SOLVED\n".into(),
        None => board.format_rows(),
    };
    Ok(())
}
