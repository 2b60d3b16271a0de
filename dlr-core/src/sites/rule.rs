//! Rules: a binder's answer, in the form that both tiers use.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Arguments, Dependent, Term};
use crate::interpreter::Form;
use crate::objects::Code;
use crate::{
    Assumption, Binder, Closure, Context, Expr, FaultKind, Lambda, Native, Node, Operand, Prim, Result, RuleBuilder,
    Shape, Trace, Tracer, Value, Variable,
};

#[repr(C)]
pub(crate) struct Rule {
    /// False once an assumption has broken.
    is_valid: Cell<bool>,
    pub form: Form,
    /// The part of the test that is about the shapes of arguments, by their positions.
    pub guards: Box<[(usize, Shape)]>,
    /// The arguments that must be particular values.
    pub identities: Box<[(usize, Value)]>,
    /// The rest of the test, in order.
    pub conditions: Box<[Term]>,
    pub action: Action,
    pub assumptions: Box<[Assumption]>,
    pub is_private: bool,
    /// The one environment whose sites it serves, if it does not serve all.
    pub environment: Option<Value>,
    retained: Retained,
    /// The closure that runs a target which needs a frame.
    frame: Option<Value>,
}

/// A rule's target.
#[repr(u8)]
pub(crate) enum Action {
    Value(Term),
    /// The closure, then its arguments.
    Call(Box<[Term]>),
    Native(Native, Box<[Term]>),
}

/// The values and shapes that a rule's trees refer to.
#[derive(Clone, Default)]
pub(crate) struct Retained {
    values: SmallVec<[Value; 2]>,
    shapes: SmallVec<[Shape; 4]>,
}

impl Trace for Retained {
    fn trace(&self, tracer: &mut Tracer) {
        self.values[..].trace(tracer);
        self.shapes[..].trace(tracer);
    }
}

impl Retained {
    fn gather(&mut self, expr: &Expr) {
        match expr.node() {
            Node::Constant(value) if value.is_object() => self.values.push(*value),
            Node::Prim(prim) => self.shapes.extend(prim.shape()),
            Node::Lambda(lambda) => lambda.given_body().iter().for_each(|body| self.gather(&body.reduced())),
            _ => {}
        }
        expr.children().iter().for_each(|child| self.gather(child));
    }
}

impl Rule {
    /// Asks `binder` for a rule that accepts `args`.
    pub fn bind(cx: &mut Context, binder: &dyn Binder, mut builder: RuleBuilder, args: &[Value]) -> Result<Rc<Self>> {
        cx.check_stack()?;
        // Until the rule exists, nothing traces the constants in its trees.
        cx.collection_blockers += 1;
        let trees = &mut cx.sites.parameters;
        trees.extend((trees.len()..args.len()).map(|position| Variable::argument(position).get()));
        let operands: SmallVec<[Operand; 4]> =
            trees.iter().zip(args).map(|(expr, &value)| Operand { expr: expr.clone(), value }).collect();
        let variable = |operand: &Operand| match operand.expr.node() {
            Node::Variable(variable) => variable.clone(),
            _ => unreachable!("it was made above"),
        };
        let parameters: SmallVec<[Variable; 4]> = operands.iter().map(variable).collect();
        let rule = binder.bind(cx, &mut builder, &operands).and_then(|target| {
            if cx.runtime().options().show_rules {
                eprintln!(
                    "{}",
                    crate::tree::rule_as_text(&format!("{binder:?}"), &parameters, &builder.tests, &target)
                );
            }
            Self::new(cx, builder, &parameters, target.reduced())
        });
        cx.collection_blockers -= 1;
        cx.stats.rules_bound += 1;
        cx.account(size_of::<Self>() * 4);
        rule
    }

    fn new(cx: &mut Context, mut builder: RuleBuilder, parameters: &[Variable], target: Expr) -> Result<Rc<Self>> {
        let mut retained = Retained::default();
        let mut guards = SmallVec::<[(usize, Shape); 4]>::new();
        let mut identities = SmallVec::<[(usize, Value); 2]>::new();
        let mut conditions = Vec::new();
        for test in builder.tests.iter().map(Expr::reduced) {
            retained.gather(&test);
            let needs_frame = || FaultKind::Runtime.error(format!("a rule's test may only apply primitives: {test}"));
            match Term::from_expr(&test, parameters).ok_or_else(needs_frame)? {
                Term::Prim(Prim::HasShape(shape), ref operands) if let [Term::Argument(index)] = **operands => {
                    guards.push((index, shape));
                }
                // A constant keeps its shape for as long as all the objects of that shape do.
                Term::Prim(Prim::HasShape(shape), ref operands)
                    if let [Term::Constant(_)] = **operands
                        && let Some(stability) = cx.heap.change_shapes(|shapes| shapes.stability(shape)) =>
                {
                    builder.assumptions.push(stability);
                }
                Term::Prim(Prim::Same, ref operands)
                    if let [Term::Argument(index), Term::Constant(value)] = **operands =>
                {
                    identities.extend((!identities.contains(&(index, value))).then_some((index, value)));
                }
                condition if !conditions.contains(&condition) => conditions.push(condition),
                _ => {}
            }
        }
        guards.sort_unstable();
        guards.dedup();
        retained.gather(&target);

        let mut frame = None;
        let action = match Action::without_frame(&target, parameters) {
            Some(action) => action,
            None => {
                let args = (0..parameters.len()).map(Term::Argument);
                let lambda = Lambda::builder("rule").hidden().parameters(parameters.iter().cloned()).body(target);
                let code = Code::new(cx, lambda.into(), Value::NIL, Some(Rc::new(retained.clone())))?;
                let closure = *frame.insert(Closure::new(cx, code, []).into());
                Action::Call(std::iter::once(Term::Constant(closure)).chain(args).collect())
            }
        };
        let rule = Rc::new(Self {
            is_valid: Cell::new(true),
            form: Form::of(&guards, &identities, &conditions, &action),
            guards: Box::from(guards.as_slice()),
            identities: Box::from(identities.as_slice()),
            conditions: conditions.into(),
            action,
            assumptions: builder.assumptions.into(),
            is_private: builder.is_private,
            environment: builder.is_for_environment.then_some(builder.environment),
            retained,
            frame,
        });
        rule.assumptions.iter().for_each(|assumption| assumption.add_dependent(Rc::downgrade(&rule) as _));
        Ok(rule)
    }

    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        self.is_valid.get()
    }

    #[inline(always)]
    pub fn accepts(&self, cx: &mut Context, args: impl Arguments) -> bool {
        self.guards.iter().all(|&(index, shape)| args.get(index).shape() == shape)
            && self.identities.iter().all(|&(index, value)| args.get(index) == value)
            && self.is_valid()
            && self.conditions.iter().all(|condition| condition.evaluate(cx, args) != Value::FALSE)
    }
}

impl Action {
    fn without_frame(target: &Expr, parameters: &[Variable]) -> Option<Self> {
        let operands = || Term::from_exprs(target.children(), parameters);
        match target.node() {
            Node::Call => operands().map(Self::Call),
            Node::Native(native) => operands().map(|operands| Self::Native(native.clone(), operands)),
            _ => Term::from_expr(target, parameters).map(Self::Value),
        }
    }
}

impl Dependent for Rule {
    fn invalidate(&self) {
        self.is_valid.set(false);
    }
}

impl Trace for Rule {
    fn trace(&self, tracer: &mut Tracer) {
        self.retained.trace(tracer);
        self.frame.trace(tracer);
        self.environment.trace(tracer);
    }
}
