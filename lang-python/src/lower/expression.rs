//! Expressions.

use dlr_core::protocol::UnaryOp;
use dlr_core::{Comparison, Expr, Prim};
use ruff_python_ast::{self as ast, BoolOp, CmpOp};

use super::literal::Constant;
use super::{Lowerer, span_of};
use crate::binders::{Binary, Build, Compare, Contains, GetAttr, GetItem, Operator, Truth, Unary, native, site};
use crate::runtime::displays;

/// A longer display is built an element at a time, so that no site has too many arguments.
const MAX_DISPLAY_OPERANDS: usize = 32;

impl Lowerer {
    pub(super) fn expression(&mut self, expression: &ast::Expr) -> Expr {
        match Constant::of(expression, &self.unit.text) {
            Some(constant) => constant.into_expr(),
            None => self.located(expression, |this| {
                let computed = this.computed(expression);
                this.spanning(computed, expression)
            }),
        }
    }

    pub(super) fn optional_expression(&mut self, expression: Option<&ast::Expr>) -> Expr {
        expression.map_or_else(Expr::nil, |expression| self.expression(expression))
    }

    fn computed(&mut self, expression: &ast::Expr) -> Expr {
        use ast::Expr as E;
        match expression {
            E::Name(name) => self.load_name(&name.id),
            E::Attribute(node) => {
                let object = self.expression(&node.value);
                self.located(&node.attr, |this| site(GetAttr(this.mangle(&node.attr)), [object]))
            }
            E::Subscript(node) => site(GetItem, [self.expression(&node.value), self.expression(&node.slice)]),
            E::Slice(node) => {
                let bounds = [&node.lower, &node.upper, &node.step].map(|it| self.optional_expression(it.as_deref()));
                site(Build::Slice, bounds)
            }
            E::Call(call) => self.call(call),
            E::BinOp(node) => {
                site(Binary(operator(node.op)), [self.expression(&node.left), self.expression(&node.right)])
            }
            E::UnaryOp(node) => {
                let op = match node.op {
                    ast::UnaryOp::Not => return !self.condition(&node.operand),
                    ast::UnaryOp::Invert => UnaryOp::Invert,
                    ast::UnaryOp::UAdd => UnaryOp::Plus,
                    ast::UnaryOp::USub => UnaryOp::Negate,
                };
                site(Unary(op), [self.expression(&node.operand)])
            }
            E::BoolOp(node) => self.short_circuit(node, Self::expression, |first, rest| {
                first.bind(|first| match node.op {
                    BoolOp::And => Expr::if_else(truth(first.clone()), rest, first),
                    BoolOp::Or => Expr::if_else(truth(first.clone()), first, rest),
                })
            }),
            E::Compare(node) => {
                let left = self.expression(&node.left);
                self.comparisons(left, &node.ops, &node.comparators, false)
            }
            E::If(node) => {
                let test = self.condition(&node.test);
                let [then, otherwise] =
                    [&node.body, &node.orelse].map(|it| self.optionally(|this| this.expression(it)));
                Expr::if_else(test, then, otherwise)
            }
            E::Named(node) => self.expression(&node.value).bind(|value| {
                let name = node.target.as_name_expr().expect("the parser accepts only a name");
                Expr::sequence([self.store_outside_comprehensions(&name.id, value.clone()), value])
            }),
            E::List(list) => self.list(&list.elts),
            E::Tuple(tuple) => self.tuple(&tuple.elts),
            E::Set(set) => native("new_set", displays::set_from_list, [self.list(&set.elts)]),
            E::Dict(dict) => self.dict(&dict.items),
            E::ListComp(node) => self.list_comprehension(node),
            E::SetComp(node) => self.set_comprehension(node),
            E::DictComp(node) => self.dict_comprehension(node),
            E::Generator(node) => self.generator_expression(node),
            E::Lambda(lambda) => self.lambda(lambda),
            E::FString(node) => self.f_string(node),
            E::TString(node) => self.t_string(node),
            E::Yield(node) => {
                let value = self.optional_expression(node.value.as_deref());
                self.yield_value(value)
            }
            E::YieldFrom(node) => self.yield_from(&node.value),
            E::Await(node) => {
                let awaitable = self.expression(&node.value);
                self.await_value(awaitable)
            }
            // Only the annotation of `*args` gets here.
            E::Starred(_) => site(GetItem, [self.list(std::slice::from_ref(expression)), Expr::int(0)]),
            _ => unreachable!("the rest are constants, or were rejected"),
        }
    }

    /// An expression whose truth alone matters. The tree yields true or false.
    pub(super) fn condition(&mut self, expression: &ast::Expr) -> Expr {
        match expression {
            ast::Expr::BoolOp(node) => self.located(node, |this| {
                this.short_circuit(node, Self::condition, if node.op == BoolOp::And { Expr::and } else { Expr::or })
            }),
            ast::Expr::Compare(node) => self.located(node, |this| {
                let left = this.expression(&node.left);
                this.comparisons(left, &node.ops, &node.comparators, true).at_span(span_of(node))
            }),
            ast::Expr::BooleanLiteral(_) | ast::Expr::UnaryOp(ast::ExprUnaryOp { op: ast::UnaryOp::Not, .. }) => {
                self.expression(expression)
            }
            _ => {
                let test = truth(self.expression(expression));
                self.spanning(test, expression)
            }
        }
    }

    fn short_circuit(
        &mut self,
        node: &ast::ExprBoolOp,
        lower: fn(&mut Self, &ast::Expr) -> Expr,
        join: impl Fn(Expr, Expr) -> Expr,
    ) -> Expr {
        let first = lower(self, &node.values[0]);
        let rest: Vec<Expr> = self.optionally(|this| node.values[1..].iter().map(|it| lower(this, it)).collect());
        std::iter::once(first).chain(rest).rev().reduce(|rest, first| join(first, rest)).expect("there is a first")
    }

    fn comparisons(&mut self, left: Expr, ops: &[CmpOp], operands: &[ast::Expr], is_condition: bool) -> Expr {
        let is_search = matches!(ops, [CmpOp::In | CmpOp::NotIn]);
        let constant = is_search.then(|| Constant::of_searched(&operands[0], &self.unit.text)).flatten();
        let right = constant.map_or_else(|| self.expression(&operands[0]), Constant::into_expr);
        if ops.len() == 1 {
            return comparison(ops[0], left, right, is_condition);
        }
        left.bind(|left| {
            right.bind(|right| {
                let first = comparison(ops[0], left, right.clone(), is_condition);
                let rest = self.optionally(|this| this.comparisons(right, &ops[1..], &operands[1..], is_condition));
                if is_condition {
                    first.and(rest)
                } else {
                    first.bind(|first| Expr::if_else(truth(first.clone()), rest, first))
                }
            })
        })
    }

    pub(super) fn list(&mut self, elements: &[ast::Expr]) -> Expr {
        let plain = elements.iter().take(MAX_DISPLAY_OPERANDS).take_while(|it| !it.is_starred_expr()).count();
        let list = site(Build::List(plain), elements[..plain].iter().map(|it| self.expression(it)));
        if plain == elements.len() {
            return list;
        }
        list.bind(|list| {
            let steps = elements[plain..].iter().map(|element| match element {
                ast::Expr::Starred(it) => {
                    native("extend", displays::extend, [list.clone(), self.expression(&it.value)])
                }
                _ => Expr::prim(Prim::ListPush, [list.clone(), self.expression(element)]),
            });
            Expr::sequence(steps.chain([list.clone()]))
        })
    }

    pub(super) fn tuple(&mut self, elements: &[ast::Expr]) -> Expr {
        if elements.len() > MAX_DISPLAY_OPERANDS || elements.iter().any(ast::Expr::is_starred_expr) {
            return native("to_tuple", displays::tuple_from_list, [self.list(elements)]);
        }
        site(Build::Tuple(elements.len()), elements.iter().map(|it| self.expression(it)))
    }

    fn dict(&mut self, items: &[ast::DictItem]) -> Expr {
        let plain = items.iter().take(MAX_DISPLAY_OPERANDS / 2).take_while(|item| item.key.is_some()).count();
        let operands = items[..plain].iter().flat_map(|item| item.key.iter().chain([&item.value]));
        let dict = native("new_dict", displays::dict_from_pairs, operands.map(|it| self.expression(it)));
        if plain == items.len() {
            return dict;
        }
        dict.bind(|dict| {
            let steps = items[plain..].iter().map(|item| match &item.key {
                Some(key) => native(
                    "insert",
                    displays::insert,
                    [dict.clone(), self.expression(key), self.expression(&item.value)],
                ),
                None => native("merge", displays::merge, [dict.clone(), self.expression(&item.value)]),
            });
            Expr::sequence(steps.chain([dict.clone()]))
        })
    }
}

pub(super) fn truth(value: Expr) -> Expr {
    site(Truth, [value])
}

pub(super) fn comparison(op: CmpOp, left: Expr, right: Expr, is_condition: bool) -> Expr {
    let comparison = match op {
        CmpOp::Is => return left.same(right),
        CmpOp::IsNot => return !left.same(right),
        CmpOp::In => return left.bind(|item| site(Contains, [right, item])),
        CmpOp::NotIn => return !left.bind(|item| site(Contains, [right, item])),
        CmpOp::Eq => Comparison::Equal,
        CmpOp::NotEq => Comparison::NotEqual,
        CmpOp::Lt => Comparison::Less,
        CmpOp::LtE => Comparison::LessOrEqual,
        CmpOp::Gt => Comparison::Greater,
        CmpOp::GtE => Comparison::GreaterOrEqual,
    };
    site(Compare { comparison, is_condition }, [left, right])
}

pub(super) fn operator(op: ast::Operator) -> Operator {
    match op {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::MatMult => Operator::MatrixMultiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::Mod => Operator::Modulo,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::FloorDiv => Operator::FloorDivide,
    }
}
