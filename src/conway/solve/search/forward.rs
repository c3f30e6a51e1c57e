//! Exhaustive forward search, which decides a board that has few reachable positions.

use std::ops::ControlFlow::{self, Break, Continue};

use foldhash::{HashMap, HashSet};

use crate::conway::solve::Problem;
use crate::conway::{Board, Goal, Jump, Square};

/// The search is dropped at a position with more legal moves than this.
const MAX_BRANCHING_FACTOR: usize = 24;
const MAX_BYTES: usize = 48 << 20;

/// A resumable depth-first search. Each move removes a piece, so a position is always reached in
/// the same number of moves, and needs only one visit.
pub struct ForwardSearch {
    board: Board,
    goal: Goal,
    stops_at_first_solution: bool,
    /// The maximum length of a solution to look for.
    cutoff: usize,
    path: Vec<Jump>,
    /// For each position of the path: its legal moves, and how many of them have been tried.
    frames: Vec<(Vec<Jump>, usize)>,
    /// The position, as a bit for each square that has changed. Squares get bits as they come.
    changes: Vec<u64>,
    bit_by_square: HashMap<Square, usize>,
    visited_positions: HashSet<Box<[u64]>>,
    bytes: usize,
    incumbent: Option<Vec<Jump>>,
}

impl ForwardSearch {
    /// Returns `None` if the starting position has too many legal moves.
    pub fn new(
        Problem { board, goal, stops_at_first_solution, .. }: Problem<'_>,
        cutoff: usize,
    ) -> Option<Self> {
        let moves: Vec<_> = board.jumps().take(MAX_BRANCHING_FACTOR + 1).collect();
        (moves.len() <= MAX_BRANCHING_FACTOR).then(|| Self {
            board: board.clone(),
            goal,
            stops_at_first_solution,
            cutoff,
            path: Vec::new(),
            frames: vec![(moves, 0)],
            changes: Vec::new(),
            bit_by_square: HashMap::default(),
            visited_positions: HashSet::default(),
            bytes: 0,
            incumbent: None,
        })
    }

    /// Takes `step_count` steps, and drops `search` if it grows too large. If it finishes, this
    /// breaks with its solution or with `None`.
    pub fn advance(search: &mut Option<Self>, step_count: usize) -> ControlFlow<Option<Vec<Jump>>> {
        for _ in 0..step_count {
            let Some(forward) = search else { break };
            forward.take_step();
            match forward.frames.last() {
                None => return Break(forward.incumbent.take()),
                Some((legal_moves, _))
                    if legal_moves.len() > MAX_BRANCHING_FACTOR || forward.bytes > MAX_BYTES =>
                {
                    *search = None
                }
                Some(_) => {}
            }
        }
        Continue(())
    }

    /// Makes the next untried move, or backtracks.
    fn take_step(&mut self) {
        let Some((legal_moves, tried_count)) = self.frames.last_mut() else { return };
        let Some(&jump) = legal_moves.get(*tried_count).filter(|_| self.path.len() < self.cutoff)
        else {
            self.frames.pop();
            if let Some(jump) = self.path.pop() {
                self.toggle_jump(jump);
            }
            return;
        };
        *tried_count += 1;
        if self.goal.includes(jump.to) {
            self.cutoff = if self.stops_at_first_solution { 0 } else { self.path.len() };
            self.incumbent = Some([&self.path[..], &[jump]].concat());
            return;
        }
        self.toggle_jump(jump);
        let key = &self.changes
            [..self.changes.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)];
        if self.visited_positions.contains(key) {
            return self.toggle_jump(jump);
        }
        self.bytes += 48 + size_of_val(key);
        self.visited_positions.insert(key.into());
        self.frames.push((self.list_moves_after(jump), 0));
        self.path.push(jump);
    }

    /// The moves that were legal and still are, and those that `jump` has made possible.
    fn list_moves_after(&self, jump: Jump) -> Vec<Jump> {
        let mut moves =
            self.frames.last().map(|(legal_moves, _)| legal_moves.clone()).unwrap_or_default();
        let iter_jumps_onto = |square: Square| square.iter_jumps().map(Jump::reverse);
        let get_jump_over = |(rows, columns): (isize, isize)| {
            Some(Jump {
                from: jump.to.checked_offset(-rows, -columns)?,
                to: jump.to.checked_offset(rows, columns)?,
            })
        };
        moves.extend(
            jump.to.iter_jumps().chain(Square::DIRECTIONS.into_iter().filter_map(get_jump_over)),
        );
        moves.extend(
            iter_jumps_onto(jump.from)
                .chain(iter_jumps_onto(jump.over()))
                .filter(|new| ![new.from, new.over()].contains(&jump.to)),
        );
        moves.retain(|&jump| self.board.check(jump).is_ok());
        moves
    }

    fn toggle_jump(&mut self, jump: Jump) {
        self.board.toggle_jump(jump);
        for square in jump.get_squares() {
            let next = self.bit_by_square.len();
            let bit = *self.bit_by_square.entry(square).or_insert(next);
            self.changes.resize(self.changes.len().max(bit / 64 + 1), 0);
            self.changes[bit / 64] ^= 1 << (bit % 64);
        }
    }
}
