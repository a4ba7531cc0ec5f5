//! A formula once it has been read, and the functions that it may call.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Date,
    Text,
    Truth,
}

impl Type {
    pub fn words(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Date => "a date",
            Self::Text => "text",
            Self::Truth => "a condition",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    /// Holds if the first is less than, equal to or greater than the second, as these say.
    Compare([bool; 3]),
    If,
    Switch,
    Log,
    Log10,
    Exp,
    Abs,
    Round,
    Min,
    Max,
    Sum,
    Years,
    And,
    Or,
    Not,
    IsBlank,
}

pub const FUNCTIONS: [(&str, Operation); 16] = [
    ("if", Operation::If),
    ("switch", Operation::Switch),
    ("log", Operation::Log),
    ("ln", Operation::Log),
    ("log10", Operation::Log10),
    ("exp", Operation::Exp),
    ("abs", Operation::Abs),
    ("round", Operation::Round),
    ("min", Operation::Min),
    ("max", Operation::Max),
    ("sum", Operation::Sum),
    ("years", Operation::Years),
    ("and", Operation::And),
    ("or", Operation::Or),
    ("not", Operation::Not),
    ("isblank", Operation::IsBlank),
];

#[derive(Clone)]
pub struct Node {
    /// Its first byte in the formula.
    pub place: usize,
    pub term: Term,
}

#[derive(Clone)]
pub enum Term {
    Number(f64),
    Text(String),
    /// By its place among the formula's inputs.
    Input(usize),
    Apply(Operation, Vec<Node>),
}

/// What is wrong, at which byte.
pub struct Mistake {
    pub place: usize,
    pub message: String,
}

pub struct Parsed {
    pub(super) text: String,
    pub(super) tree: Node,
    /// The table's columns that it uses.
    pub inputs: Vec<usize>,
}
