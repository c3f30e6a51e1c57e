//! The operations that the C++ driver performs, and their expected results.

use std::fmt;

use crate::conway::{Board, Game, Jump};

/// A member of the class. Its discriminant is its bit in the driver's `MEMBERS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Member {
    DefaultConstructor,
    StreamConstructor,
    CopyConstructor,
    CopyAssignment,
    MoveConstructor,
    MoveAssignment,
    IsLegalMove,
    MakeMove,
    TotalMoves,
    IsSolved,
    ToString,
    StreamInsertion,
}

impl Member {
    pub const ALL: [(Self, &str); 12] = [
        (Self::DefaultConstructor, "Conway()"),
        (Self::StreamConstructor, "Conway(istream&)"),
        (Self::CopyConstructor, "the copy constructor"),
        (Self::CopyAssignment, "copy assignment"),
        (Self::MoveConstructor, "the move constructor"),
        (Self::MoveAssignment, "move assignment"),
        (Self::IsLegalMove, "isLegalMove"),
        (Self::MakeMove, "makeMove"),
        (Self::TotalMoves, "totalMoves"),
        (Self::IsSolved, "isSolved"),
        (Self::ToString, "toString"),
        (Self::StreamInsertion, "operator<<"),
    ];

    pub fn get_name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn get_mask(self) -> u32 {
        1 << self as u32
    }
}

/// An object of a script, which C++ shows as `a`, `b` and so on.
#[derive(Clone, Copy, PartialEq)]
pub struct Variable(pub u8);

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'a' + self.0).fmt(f)
    }
}

#[derive(Clone, PartialEq)]
pub enum Operation {
    ConstructDefault,
    ConstructFrom(Board),
    CopyConstruct(Variable),
    CopyAssign(Variable),
    MoveConstruct(Variable),
    MoveAssign(Variable),
    IsLegalMove([i32; 4]),
    MakeMove([i32; 4]),
    TotalMoves,
    IsSolved,
    ToString,
    InsertIntoStream,
    Destroy,
}

/// An operation on a variable.
#[derive(Clone, PartialEq)]
pub struct Statement(pub Variable, pub Operation);

impl Statement {
    /// `None` for the destructor.
    pub fn get_member(&self) -> Option<Member> {
        Some(match self.1 {
            Operation::ConstructDefault => Member::DefaultConstructor,
            Operation::ConstructFrom(_) => Member::StreamConstructor,
            Operation::CopyConstruct(_) => Member::CopyConstructor,
            Operation::CopyAssign(_) => Member::CopyAssignment,
            Operation::MoveConstruct(_) => Member::MoveConstructor,
            Operation::MoveAssign(_) => Member::MoveAssignment,
            Operation::IsLegalMove(_) => Member::IsLegalMove,
            Operation::MakeMove(_) => Member::MakeMove,
            Operation::TotalMoves => Member::TotalMoves,
            Operation::IsSolved => Member::IsSolved,
            Operation::ToString => Member::ToString,
            Operation::InsertIntoStream => Member::StreamInsertion,
            Operation::Destroy => return None,
        })
    }

    /// The driver's input line, without its line end.
    pub fn format_command(&self) -> String {
        let Self(Variable(target), operation) = self;
        match operation {
            Operation::ConstructDefault => format!("default {target}"),
            Operation::ConstructFrom(board) => format!(
                "read {target} {} {} 0 0 {}",
                board.width(),
                board.height(),
                board.to_string().replace('\n', "/")
            ),
            Operation::CopyConstruct(source) => format!("copy {target} {}", source.0),
            Operation::CopyAssign(source) => format!("assign {target} {}", source.0),
            Operation::MoveConstruct(source) => format!("move {target} {}", source.0),
            Operation::MoveAssign(source) => format!("move-assign {target} {}", source.0),
            Operation::IsLegalMove([a, b, c, d]) => format!("is-legal {target} {a} {b} {c} {d}"),
            Operation::MakeMove([a, b, c, d]) => format!("make {target} {a} {b} {c} {d}"),
            Operation::TotalMoves => format!("total {target}"),
            Operation::IsSolved => format!("is-solved {target}"),
            Operation::ToString => format!("to-string {target}"),
            Operation::InsertIntoStream => format!("insert {target}"),
            Operation::Destroy => format!("destroy {target}"),
        }
    }

    pub fn format_cpp(&self) -> String {
        let Self(target, operation) = self;
        match operation {
            Operation::ConstructDefault => format!("Conway *{target} = new Conway();"),
            Operation::ConstructFrom(board) => {
                format!(
                    "std::istringstream {target}_file({:?});\nConway *{target} = new Conway({target}_file);",
                    board.file().to_string()
                )
            }
            Operation::CopyConstruct(source) => {
                format!("Conway *{target} = new Conway(*{source});")
            }
            Operation::CopyAssign(source) => format!("&(*{target} = *{source}) == {target};"),
            Operation::MoveConstruct(source) => {
                format!("Conway *{target} = new Conway(std::move(*{source}));")
            }
            Operation::MoveAssign(source) => format!("*{target} = std::move(*{source});"),
            Operation::IsLegalMove([a, b, c, d]) => {
                format!("{target}->isLegalMove({a}, {b}, {c}, {d});")
            }
            Operation::MakeMove([a, b, c, d]) => {
                format!("try {{ {target}->makeMove({a}, {b}, {c}, {d}); }} catch (...) {{}}")
            }
            Operation::TotalMoves => format!("{target}->totalMoves();"),
            Operation::IsSolved => format!("{target}->isSolved();"),
            Operation::ToString => format!("{target}->toString();"),
            Operation::InsertIntoStream => format!("std::cout << *{target};"),
            Operation::Destroy => format!("delete {target};"),
        }
    }
}

/// The objects of a script, as our engine computes them.
#[derive(Default)]
pub struct Interpreter {
    /// Each live object with its state, which is `None` once it has been moved from.
    objects: Vec<(Variable, Option<Game>)>,
}

/// A statement uses an object that does not exist, or that has been moved from.
pub struct InvalidScript;

impl Interpreter {
    pub fn list_live_variables(&self) -> Vec<Variable> {
        self.objects.iter().map(|&(variable, _)| variable).collect()
    }

    /// Returns what the driver prints for `statement`, if anything.
    pub fn execute(
        &mut self,
        Statement(target, operation): &Statement,
    ) -> Result<Option<String>, InvalidScript> {
        let (game, result) = match operation {
            Operation::ConstructDefault => (Game::default(), None),
            Operation::ConstructFrom(board) => (Game::new(board.clone()), None),
            Operation::CopyConstruct(source) => (self.get_game(*source)?.clone(), None),
            Operation::MoveConstruct(source) => (self.take_game(*source)?, Some("moved".into())),
            Operation::Destroy => {
                self.get_state(*target)?;
                self.objects.retain(|(variable, _)| variable != target);
                return Ok(None);
            }
            _ => return self.call_method(*target, operation),
        };
        self.objects.push((*target, Some(game)));
        Ok(result)
    }

    fn call_method(
        &mut self,
        target: Variable,
        operation: &Operation,
    ) -> Result<Option<String>, InvalidScript> {
        // A negative index wraps to one that is off every board.
        let convert_jump = |indices: &[i32; 4]| Jump::new(indices.map(|index| index as usize));
        Ok(match operation {
            Operation::CopyAssign(source) => {
                *self.get_game(target)? = self.get_game(*source)?.clone();
                Some("true".into())
            }
            Operation::MoveAssign(source) => {
                *self.get_game(target)? = self.take_game(*source)?;
                None
            }
            Operation::MakeMove(indices) => {
                // An illegal move changes nothing.
                let _ = self.get_game(target)?.make_move(convert_jump(indices));
                None
            }
            Operation::IsLegalMove(indices) => {
                Some(self.get_game(target)?.is_legal_move(convert_jump(indices)).to_string())
            }
            Operation::TotalMoves => Some(self.get_game(target)?.total_moves().to_string()),
            Operation::IsSolved => Some(self.get_game(target)?.is_solved().to_string()),
            _ => Some(self.get_game(target)?.to_string().replace('\n', "\\n")),
        })
    }

    fn get_state(&mut self, target: Variable) -> Result<&mut Option<Game>, InvalidScript> {
        self.objects
            .iter_mut()
            .find(|(variable, _)| *variable == target)
            .map(|(_, state)| state)
            .ok_or(InvalidScript)
    }

    fn get_game(&mut self, target: Variable) -> Result<&mut Game, InvalidScript> {
        self.get_state(target)?.as_mut().ok_or(InvalidScript)
    }

    fn take_game(&mut self, target: Variable) -> Result<Game, InvalidScript> {
        self.get_state(target)?.take().ok_or(InvalidScript)
    }
}
