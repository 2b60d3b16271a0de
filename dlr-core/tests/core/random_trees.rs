//! Random programs must give the same result in every mode. Set `DLR_RANDOM_PROGRAMS` for a longer run.

use std::hash::{DefaultHasher, Hash, Hasher};

use dlr_core::protocol::{BinaryOp, UnaryOp};
use dlr_core::{
    Binder, Closure, Context, Error, Escape, Expr, Label, Lambda, LanguageId, List, Name, Native, Operand, Prim,
    Result, ResumeState, RuleBuilder, Shape, Value, Variable, rules,
};
use fastrand::Rng;

use crate::support::*;

const PROPERTIES: [&str; 3] = ["a", "b", "c"];

/// Operations that accept anything: what they do not understand yields an integer, or raises.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Total {
    Binary(BinaryOp),
    Unary(UnaryOp),
    Truncate,
    New(usize),
    Get(&'static str),
    Set(&'static str),
    Index,
    SetIndex,
    Push,
    Resume,
    SetGlobal,
}

impl Binder for Total {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let arg = |index: usize| args[index].expr.clone();
        let mut holds = |is: fn(Shape, &Context) -> bool| is(rule.require_shape(&args[0]), cx);
        let target = match self {
            Self::Binary(op) => rules::arithmetic(rule, *op, &args[0], &args[1]),
            Self::Unary(op) => rules::unary(rule, *op, &args[0]),
            Self::Truncate => rules::float_to_int(rule, &args[0], Some(Prim::FloatFloor)),
            Self::New(class) => Some(Expr::prim(Prim::Allocate(cx.state::<[Shape; 2]>().unwrap()[*class]), [])),
            Self::Get(name) => rule.property(cx, &args[0], name).map(|property| property.expr),
            Self::Set(name) => {
                holds(Shape::holds::<Instance>).then(|| rule.set_property(cx, &args[0], &Name::new(name), arg(1)))
            }
            Self::Index => rules::list_get(cx, rule, &args[0], &args[1]),
            Self::SetIndex => rules::list_set(cx, rule, &args[0], &args[1], arg(2)),
            Self::Push => holds(Shape::holds::<List>).then(|| Expr::prim(Prim::ListPush, [arg(0), arg(1)])),
            Self::SetGlobal => Some(cx.variables().assignment(cx, rule, &Name::new("global"), arg(0))),
            Self::Resume => {
                let state = arg(0).load(args[0].value.downcast::<Closure>(cx).unwrap().resume_state_field(cx).unwrap());
                rule.require_shape(&args[0]);
                let is_finished = state.same(Expr::constant(ResumeState::Finished.as_value()));
                Some(Expr::if_else(is_finished, Expr::int(0), arg(0).call([arg(1)])))
            }
        };
        Ok(target
            .unwrap_or_else(|| if *self == Self::Binary(BinaryOp::Modulo) { arg(1).throw() } else { Expr::int(3) }))
    }
}

/// What the code being generated can refer to.
#[derive(Clone, Default)]
struct Surroundings {
    variables: Vec<Variable>,
    counters: Vec<Expr>,
    functions: Vec<Expr>,
    escapes: Vec<Expr>,
    labels: Vec<Label>,
    can_suspend: bool,
}

struct Generator(Rng);

impl Generator {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    fn leaf(&mut self, around: &Surroundings) -> Expr {
        match self.0.u8(..20) {
            0..10 => self.pick(&around.variables).get(),
            10..14 => self.pick(&around.counters),
            14..17 => Expr::int(self.pick(&[0, 1, 1, 2, -1, 3, 7, 40, Value::MAX_INT - 30])),
            17..19 => Expr::float(self.pick(&[0.0, 0.5, -1.5, 3.0, 1e37, 1e-200])),
            _ => Expr::dynamic(Global("global"), []),
        }
    }

    fn test(&mut self, around: &Surroundings, depth: u32) -> Expr {
        use BinaryOp::{Equal, Greater, Less, LessOrEqual};
        match self.0.u8(..8) {
            0 if depth > 0 => self.test(around, depth - 1).and(!self.test(around, depth - 1)),
            1 if depth > 0 => self.test(around, depth - 1).or(self.test(around, depth - 1)),
            2..5 => op(self.pick(&around.counters), self.pick(&[Equal, Greater, Less]), Expr::int(self.0.i64(0..40))),
            _ => Expr::dynamic(Total::Binary(self.pick(&[Less, LessOrEqual, Equal])), self.several::<2>(around, depth))
                .is_truthy(),
        }
    }

    fn several<const N: usize>(&mut self, around: &Surroundings, depth: u32) -> [Expr; N] {
        std::array::from_fn(|_| self.expr(around, depth))
    }

    fn expr(&mut self, around: &Surroundings, depth: u32) -> Expr {
        use BinaryOp::*;
        let Some(depth) = depth.checked_sub(1 + self.0.u32(..2)) else { return self.leaf(around) };
        let operators =
            [Add, Add, Add, Subtract, Multiply, Divide, FloorDivide, Modulo, And, Xor, ShiftLeft, ShiftRight];
        let (variable, index) = (self.pick(&around.variables), Expr::int(self.0.i64(-2..3)));
        match self.0.u8(..30) {
            0..7 => Expr::dynamic(Total::Binary(self.pick(&operators)), self.several::<2>(around, depth)),
            7 => {
                let unary =
                    self.pick(&[Total::Unary(UnaryOp::Negate), Total::Unary(UnaryOp::Absolute), Total::Truncate]);
                Expr::dynamic(unary, self.several::<1>(around, depth))
            }
            8..13 => variable.set(self.expr(around, depth)),
            13..15 => {
                Expr::if_else(self.test(around, depth.min(2)), self.expr(around, depth), self.expr(around, depth))
            }
            15 => Expr::dynamic(Total::New(self.0.usize(..2)), []).bind(|object| {
                Expr::sequence([
                    Expr::dynamic(Total::Set(self.pick(&PROPERTIES)), [object.clone(), self.expr(around, depth)]),
                    object,
                ])
            }),
            16 => Expr::dynamic(Total::Get(self.pick(&PROPERTIES)), [variable.get()]),
            17 => Expr::dynamic(Total::Set(self.pick(&PROPERTIES)), [variable.get(), self.expr(around, depth)]),
            18 => Expr::prim(Prim::NewList(Shape::LIST), self.several::<2>(around, depth)),
            19 => Expr::dynamic(Total::Index, [self.expr(around, depth), index]),
            20 if self.0.bool() => Expr::dynamic(Total::SetIndex, [variable.get(), index, self.expr(around, depth)]),
            20 => Expr::dynamic(Total::Push, [variable.get(), self.expr(around, depth)]),
            21..23 if !around.functions.is_empty() => {
                Expr::dynamic(Invoke, [self.pick(&around.functions), self.expr(around, depth)])
            }
            23 => Expr::if_then(self.test(around, 0), self.jump(around)),
            24 if around.can_suspend => self.expr(around, depth).suspend(),
            24 => Expr::if_then(self.test(around, 0), Expr::dynamic(Total::SetGlobal, [self.leaf(around)])),
            _ => self.construct(around.clone(), depth),
        }
    }

    fn jump(&mut self, around: &Surroundings) -> Expr {
        let value = self.leaf(around);
        match self.0.u8(..4) {
            0 | 1 if !around.labels.is_empty() => self.pick(&around.labels).goto(value),
            2 if !around.escapes.is_empty() => {
                let escape = self.pick(&around.escapes);
                Expr::if_then(escape.clone().load(Escape::IS_ACTIVE), escape.leave(value))
            }
            3 => value.returned(),
            _ => value.throw(),
        }
    }

    fn steps(&mut self, around: &Surroundings, depth: u32) -> Expr {
        Expr::sequence(self.several::<3>(around, depth))
    }

    fn construct(&mut self, mut around: Surroundings, depth: u32) -> Expr {
        let (fresh, label) = (Variable::new("fresh"), Label::new("out"));
        match self.0.u8(..9) {
            0 | 1 if around.counters.len() < 3 => label.around(count_to(Expr::int(self.0.i64(0..6)), |counter| {
                around.counters.push(counter);
                around.labels.push(label.clone());
                self.steps(&around, depth)
            })),
            2 => self.steps(&around, depth).catch(fresh.clone(), self.pick(&around.variables).set(fresh.get())),
            3 => self.steps(&around, depth).finally(self.expr(&around, depth.min(2))),
            4 => {
                let escape = Variable::readonly();
                around.escapes.push(escape.get());
                Expr::landing(escape, self.construct(around, depth))
            }
            5 | 6 => self.closure(&around, depth, false).bind(|function| {
                around.functions.push(function.clone());
                Expr::sequence([self.expr(&around, depth), Expr::dynamic(Invoke, [function, self.leaf(&around)])])
            }),
            7 => self.closure(&around, depth, true).bind(|generator| {
                let target = self.pick(&around.variables);
                count_to(Expr::int(4), |turn| target.set(Expr::dynamic(Total::Resume, [generator, turn])))
            }),
            _ => {
                let first = self.expr(&around, depth);
                around.variables = vec![fresh.clone(), fresh.clone(), self.pick(&around.variables)];
                Expr::let_in(fresh, first, self.steps(&around, depth))
            }
        }
    }

    fn closure(&mut self, around: &Surroundings, depth: u32, is_resumable: bool) -> Expr {
        let (parameter, local) = (Variable::readonly(), Variable::new("local"));
        let variables = vec![local.clone(), self.pick(&around.variables)];
        let inside = Surroundings { variables, labels: Vec::new(), can_suspend: is_resumable, ..around.clone() };
        let builder = Lambda::builder("inner").parameters([parameter.clone()]);
        let lambda = if is_resumable {
            let turns = count_to(Expr::int(6), |_| {
                Expr::if_then(self.test(&inside, 0), local.set(self.steps(&inside, depth)).suspend())
            });
            builder.resumable().body(Expr::let_in(local, parameter.get(), turns))
        } else {
            builder.body(Expr::let_in(local, parameter.get(), self.steps(&inside, depth)))
        };
        Expr::closure(lambda, [])
    }

    fn program(&mut self) -> Lambda {
        function("program", ["p", "q", "r"], |variables| {
            let report = Native::leaf("digest", |cx, values| Ok(digest(cx, values, 3)))
                .call(variables.iter().map(Variable::get));
            let turns = count_to(Expr::int(40), |counter| {
                let around =
                    Surroundings { variables: variables.to_vec(), counters: vec![counter], ..Surroundings::default() };
                let steps = Expr::sequence((0..3).map(|_| self.pick(&variables).set(self.expr(&around, 5))));
                steps.catch(Variable::temporary(), Expr::nil())
            });
            Expr::sequence([turns, report])
        })
    }
}

fn digest(cx: &Context, values: &[Value], depth: u32) -> Value {
    let mut hasher = DefaultHasher::new();
    for &value in values.iter().take(8).filter(|_| depth > 0) {
        match (value.as_float(), value.downcast::<List>(cx)) {
            (Some(float), _) => format!("{float:?}").hash(&mut hasher),
            (_, Some(list)) => (list.len(cx), digest(cx, list.items(cx), depth - 1)).hash(&mut hasher),
            _ if value.is_object() => {
                digest(cx, &PROPERTIES.map(|name| value.property(cx, name).unwrap_or(Value::MISSING)), depth - 1)
                    .hash(&mut hasher)
            }
            _ => value.hash(&mut hasher),
        }
    }
    Value::int(hasher.finish() as i64 >> 2)
}

#[test]
fn every_mode_agrees_on_random_programs() {
    let count = std::env::var("DLR_RANDOM_PROGRAMS").map_or(60, |count| count.parse().unwrap());
    for seed in 0..count {
        let program = Generator(Rng::with_seed(seed)).program();
        let results = modes().map(|options| {
            in_scope(options, |cx| {
                cx.set_state([0, 1].map(|_| cx.instance_shape::<Instance>(LanguageId::CORE, Value::NIL)));
                let program = instantiate(cx, &program)?;
                let run = |run: i64| {
                    let first = if run % 5 == 4 { cx.float(0.25) } else { Value::int(run) };
                    match cx.call(program, &[first, Value::int(2), cx.float(1.5)]) {
                        Ok(value) | Err(Error::Raise(value)) => Ok(digest(cx, &[value], 3)),
                        Err(error) => Err(error),
                    }
                };
                (0..12).map(run).collect::<Result<Vec<_>>>()
            })
        });
        let differing = results.iter().position(|result| *result != results[0]);
        assert!(differing.is_none(), "seed {seed} differs with {:?}:\n{program}", modes()[differing.unwrap()]);
    }
}
