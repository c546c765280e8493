//! The length of a list, as arithmetic on fields that were read before it.

/// An index into a format's fields.
pub type FieldId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Length {
    Number(i128),
    Field(FieldId),
    Binary(Box<Length>, Operator, Box<Length>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Shift,
    Plus,
    Minus,
    Times,
    Over,
}

impl Operator {
    /// As in Rust: a higher one binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Shift => 1,
            Self::Plus | Self::Minus => 2,
            Self::Times | Self::Over => 3,
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Shift => "<<",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::Over => "/",
        }
    }
}

impl Length {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    pub fn plus(self, number: i128) -> Self {
        match number {
            0 => self,
            1.. => self.with(Operator::Plus, Self::Number(number)),
            _ => self.with(Operator::Minus, Self::Number(-number)),
        }
    }

    /// `None` if a field has no value, or where `usize` arithmetic would fail.
    pub fn evaluate(&self, value: &impl Fn(FieldId) -> Option<i128>) -> Option<usize> {
        match self {
            Self::Number(number) => usize::try_from(*number).ok(),
            Self::Field(field) => usize::try_from(value(*field)?).ok(),
            Self::Binary(left, operator, right) => {
                let (left, right) = (left.evaluate(value)?, right.evaluate(value)?);
                match operator {
                    Operator::Shift => {
                        left.checked_mul(2_usize.checked_pow(right.try_into().ok()?)?)
                    }
                    Operator::Plus => left.checked_add(right),
                    Operator::Minus => left.checked_sub(right),
                    Operator::Times => left.checked_mul(right),
                    Operator::Over => left.checked_div(right),
                }
            }
        }
    }

    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Field(field) => vec![*field],
            Self::Binary(left, _, right) => [left.fields(), right.fields()].concat(),
        }
    }

    /// The field, if the length is nothing more.
    pub fn as_field(&self) -> Option<FieldId> {
        match self {
            Self::Field(field) => Some(*field),
            _ => None,
        }
    }

    /// The fields in the right operands of this operator.
    pub fn fields_after(&self, wanted: Operator) -> Vec<FieldId> {
        match self {
            Self::Binary(left, operator, right) if *operator == wanted => {
                [left.fields_after(wanted), right.fields()].concat()
            }
            Self::Binary(left, _, right) => {
                [left.fields_after(wanted), right.fields_after(wanted)].concat()
            }
            _ => Vec::new(),
        }
    }

    /// The same length, with each field `f` replaced by `ids[f]`.
    pub fn renumbered(&self, ids: &[FieldId]) -> Self {
        match self {
            Self::Number(_) => self.clone(),
            Self::Field(field) => Self::Field(ids[*field]),
            Self::Binary(left, operator, right) => {
                left.renumbered(ids).with(*operator, right.renumbered(ids))
            }
        }
    }

    pub fn code(&self, name: &impl Fn(FieldId) -> String) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Field(field) => name(*field),
            Self::Binary(left, operator, right) => {
                let operand = |operand: &Self, least: u8| match operand {
                    Self::Binary(_, inner, _) if inner.precedence() < least => {
                        format!("({})", operand.code(name))
                    }
                    _ => operand.code(name),
                };
                let level = operator.precedence();
                let (left, right) = (operand(left, level), operand(right, level + 1));
                format!("{left} {} {right}", operator.symbol())
            }
        }
    }
}
