//! Parsing expressions. Every operation on a value becomes a call site for one of the protocol's messages.

use std::iter::once;

use dlr_core::protocol::{BinaryOp, CallShape, Message, UnaryOp};
use dlr_core::{Expr, Native, Value, Variable};

use super::binders::{NewList, is_true, send};
use super::lexer::Kind;
use super::statements::{Parsed, Parser};
use super::values::{self, Constant};

enum Operator {
    Or,
    And,
    Sent(BinaryOp),
}

/// An infix operator, and how tightly it binds.
fn operator(token: &Kind) -> Option<(Operator, u8)> {
    let Kind::Symbol(symbol) = token else { return None };
    Some(match *symbol {
        "or" => (Operator::Or, 1),
        "and" => (Operator::And, 2),
        "==" => (Operator::Sent(BinaryOp::Equal), 3),
        "!=" => (Operator::Sent(BinaryOp::NotEqual), 3),
        "<" => (Operator::Sent(BinaryOp::Less), 3),
        "<=" => (Operator::Sent(BinaryOp::LessOrEqual), 3),
        ">" => (Operator::Sent(BinaryOp::Greater), 3),
        ">=" => (Operator::Sent(BinaryOp::GreaterOrEqual), 3),
        "+" => (Operator::Sent(BinaryOp::Add), 4),
        "-" => (Operator::Sent(BinaryOp::Subtract), 4),
        "*" => (Operator::Sent(BinaryOp::Multiply), 5),
        "/" => (Operator::Sent(BinaryOp::Divide), 5),
        "%" => (Operator::Sent(BinaryOp::Modulo), 5),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed {
        self.nested(|parser| parser.infix(0))
    }

    /// An expression whose operators bind more tightly than `outer`.
    fn infix(&mut self, outer: u8) -> Parsed {
        let mut left = self.prefix()?;
        while let Some((operator, strength)) = operator(&self.peek().kind).filter(|(_, strength)| *strength > outer) {
            self.advance();
            let right = self.infix(strength)?;
            left = self.of_bounded_height(match operator {
                Operator::Or => left.bind(|left| Expr::if_else(is_true(left.clone()), left, right)),
                Operator::And => left.bind(|left| Expr::if_else(is_true(left.clone()), right, left)),
                Operator::Sent(op) => send(Message::Binary(op), [left, right]),
            })?;
        }
        Ok(left)
    }

    fn prefix(&mut self) -> Parsed {
        if self.take("-") {
            Ok(send(Message::Unary(UnaryOp::Negate), [self.nested(Self::prefix)?]))
        } else if self.take("not") {
            Ok(!is_true(self.nested(Self::prefix)?))
        } else if self.take("new") {
            let prototype = self.nested(Self::prefix)?;
            Ok(send(Message::CreateInstance(CallShape::default()), [prototype]))
        } else {
            self.postfix()
        }
    }

    fn postfix(&mut self) -> Parsed {
        let mut target = self.primary()?;
        loop {
            let next = if self.take(".") {
                self.member(target)?
            } else if self.take("(") {
                self.call(target, Message::Invoke)?
            } else if self.take("[") {
                let index = self.expression()?;
                self.expect("]")?;
                match self.take("=") {
                    true => send(Message::SetIndex, [target, index, self.expression()?]),
                    false => send(Message::GetIndex, [target, index]),
                }
            } else {
                return Ok(target);
            };
            target = self.of_bounded_height(next)?;
        }
    }

    fn member(&mut self, object: Expr) -> Parsed {
        let name = self.name()?;
        if self.take("(") {
            self.call(object, |call| Message::InvokeMember(name, call))
        } else if self.take("=") {
            Ok(send(Message::SetMember(name.clone()), [object, self.named_value(&name)?]))
        } else {
            Ok(send(Message::GetMember(name), [object]))
        }
    }

    fn call(&mut self, target: Expr, message: impl FnOnce(CallShape) -> Message) -> Parsed {
        let args = self.list(")", Self::expression)?;
        Ok(send(message(CallShape::positional(args.len())), once(target).chain(args)))
    }

    fn primary(&mut self) -> Parsed {
        let unexpected = self.error("expected a value");
        Ok(match self.advance() {
            Kind::Number(digits) => match digits.parse().ok().and_then(Value::checked_int) {
                Some(integer) => Expr::constant(integer),
                None => Expr::float(digits.parse().map_err(|_| unexpected)?),
            },
            Kind::Text(text) => Expr::literal(Constant::Text(text)),
            Kind::Name(name) if self.take("=") => {
                let value = self.named_value(&name)?;
                self.assignment(name, value)
            }
            Kind::Name(name) => self.variable(name),
            Kind::Symbol("true") => Expr::constant(true),
            Kind::Symbol("false") => Expr::constant(false),
            Kind::Symbol("nil") => Expr::nil(),
            Kind::Symbol("undefined") => Expr::literal(Constant::Undefined),
            Kind::Symbol("self") => self.receiver.as_ref().map(Variable::get).ok_or(unexpected)?,
            Kind::Symbol("fn") => self.function("<function>".into())?,
            Kind::Symbol("if") => self.conditional()?,
            Kind::Symbol("try") => self.attempt()?,
            Kind::Symbol("[") => Expr::dynamic(NewList, self.list("]", Self::expression)?),
            Kind::Symbol("{") => self.object()?,
            Kind::Symbol("(") => self.expression().and_then(|inner| self.expect(")").map(|()| inner))?,
            _ => return Err(unexpected),
        })
    }

    fn object(&mut self) -> Parsed {
        let object = Variable::readonly();
        let members = self.list("}", |parser| {
            let name = parser.name()?;
            parser.expect(":")?;
            Ok(send(Message::SetMember(name.clone()), [object.get(), parser.named_value(&name)?]))
        })?;
        let body = Expr::sequence(members.into_iter().chain([object.get()]));
        Ok(Expr::let_in(object, Native::leaf("new_object", values::new_object).call([]), body))
    }

    /// A long chain of operators makes a deep tree without any recursion here.
    fn of_bounded_height(&self, tree: Expr) -> Parsed {
        if tree.height() > Expr::MAX_HEIGHT { Err(self.error("this is too long")) } else { Ok(tree) }
    }
}
