//! From a tree to bytecode, in one pass.

mod control;
mod expression;
mod resume;
mod variables;

use super::{Bytecode, Op, Origin, Place, Prototype, Reg, Span};
use crate::tree::Usage;
use crate::{Expr, FastMap, SyntaxError, Value, Variable};

/// Closures count their words, and ops their registers, in 16 bits.
const MAX_REGISTERS: usize = 60_000;
/// Cleanups within cleanups double the code at each level, so its size is checked as it grows.
const MAX_OPS: usize = 1 << 20;
const CALLEE: Reg = 0;

/// Where an expression's value goes. A register is written last, so the expression may also read it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dest {
    Nowhere,
    To(Reg),
    Return,
}

struct Compiler<'a> {
    prototype: &'a Prototype,
    usage: &'a Usage,
    out: Bytecode,
    origin: Origin,
    constants: FastMap<Value, Reg>,
    named: FastMap<Variable, Reg>,
    places: FastMap<Variable, Place>,
    next_temporary: usize,
    /// What encloses the expression being compiled, outermost first.
    enclosing: Vec<control::Enclosing>,
    last_loop_start: Option<u32>,
    suspensions: resume::Suspensions,
    problem: Option<SyntaxError>,
}

pub(super) fn compile(prototype: &Prototype) -> Result<Bytecode, SyntaxError> {
    let lambda = prototype.lambda();
    let (body, usage) = (lambda.reduced_body()?, lambda.usage()?);
    let pass = |body: &Expr, suspensions| Compiler::new(prototype, usage, suspensions).function(body);
    match prototype.resume_state_field() {
        None => pass(body, Default::default()).map(|(bytecode, _)| bytecode),
        Some(state) => resume::compile(body, state, pass),
    }
}

impl<'a> Compiler<'a> {
    fn new(prototype: &'a Prototype, usage: &'a Usage, suspensions: resume::Suspensions) -> Self {
        Self {
            prototype,
            usage,
            out: Bytecode::default(),
            origin: Origin { line: prototype.lambda().line(), ..Origin::default() },
            constants: FastMap::default(),
            named: FastMap::default(),
            places: FastMap::default(),
            next_temporary: 0,
            enclosing: Vec::new(),
            last_loop_start: None,
            suspensions,
            problem: None,
        }
    }

    fn function(mut self, body: &Expr) -> Result<(Bytecode, resume::Suspensions), SyntaxError> {
        self.lay_out_frame(body);
        self.dispatch_resumption();
        self.box_parameters();
        self.compile(body, Dest::Return);
        // Code that cannot be reached may fall through, or jump, to here.
        self.emit(Op::Return { src: CALLEE });
        self.out.template.resize(self.out.template.len().next_multiple_of(Bytecode::TEMPLATE_CHUNK), Value::MISSING);
        if self.out.register_count + usize::from(self.prototype.closed_value_count()) > MAX_REGISTERS {
            self.fail("has too many variables or arguments");
        }
        self.out.ops.shrink_to_fit();
        self.out.origins.shrink_to_fit();
        self.problem.map_or(Ok((self.out, self.suspensions)), Err)
    }

    fn fail(&mut self, problem: &str) {
        let line = self.origin.line;
        self.problem.get_or_insert_with(|| SyntaxError { line, ..self.prototype.lambda().error(problem) });
    }

    fn emit(&mut self, op: Op) -> usize {
        self.out.ops.push(op);
        self.out.origins.push(self.origin);
        self.out.ops.len() - 1
    }

    fn here(&self) -> u32 {
        self.out.ops.len() as u32
    }

    /// Points `jumps` at the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        jumps.into_iter().for_each(|jump| *self.out.ops[jump].target_mut().expect("it is a jump") = here);
    }

    /// A register that is free again when the expression being compiled ends.
    fn temporary(&mut self) -> Reg {
        self.next_temporary += 1;
        self.out.register_count = self.out.register_count.max(self.next_temporary);
        (self.next_temporary - 1) as Reg
    }

    fn span(&mut self, registers: &[Reg]) -> Span {
        let start = self.out.operands.len() as u32;
        self.out.operands.extend(registers);
        Span { start, length: registers.len() as u32 }
    }
}
