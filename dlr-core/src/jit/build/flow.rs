//! Walking a function's bytecode in order, joining paths and opening loops.
//!
//! Generators and entries to running loops jump into the middle of loops. Such a path gets its own copy of the rest of
//! the loop's body and joins the loop at its header, so every loop in the graph has one entrance.

use smallvec::SmallVec;

use super::{Builder, Cursor, Outcomes};
use crate::bytecode::Op as Bytecode;
use crate::jit::exit::ExitKind;
use crate::jit::graph::{BlockId, Id, Op};
use crate::{Prim, Value};

/// One way of reaching an op.
#[derive(Clone)]
pub(super) struct Path {
    pub cursor: Cursor,
    pub registers: Vec<Id>,
}

pub(super) type Paths = SmallVec<[Path; 1]>;

pub(super) struct OpenLoop {
    header_pc: usize,
    header: BlockId,
    phis: Vec<(usize, Id)>,
}

impl Builder<'_> {
    /// Builds the current function from the paths that are waiting, and returns the ways in which it returns.
    pub(super) fn run(&mut self) -> Outcomes {
        while let Some((pc, paths)) = self.next_paths() {
            let Path { mut cursor, registers } = self.join_paths(pc, paths);
            (self.current_mut().pc, self.current_mut().registers) = (pc, registers);
            if let Some(&end) = self.current().loop_ends.get(&pc) {
                self.open_loop(&mut cursor, end);
            }
            self.build_op(cursor);
        }
        self.activations.pop().expect("a function is being built").returns
    }

    fn next_paths(&mut self) -> Option<(usize, Paths)> {
        let this = self.current_mut();
        loop {
            let next = this.waiting.first_key_value().map_or(usize::MAX, |(&pc, _)| pc);
            if let Some(&header) = this.postponed.keys().rfind(|header| this.loop_ends[header] < next) {
                this.waiting.entry(header).or_default().extend(this.postponed.remove(&header)?);
                continue;
            }
            let (pc, paths) = this.waiting.pop_first()?;
            this.open_loops.retain(|open| (open.header_pc..=this.loop_ends[&open.header_pc]).contains(&pc));
            match this.loop_ends.get(&pc) {
                Some(&end) if this.waiting.range(pc..=end).next().is_some() => {
                    this.postponed.entry(pc).or_default().extend(paths)
                }
                _ => return Some((pc, paths)),
            }
        }
    }

    fn join_paths(&mut self, pc: usize, mut paths: Paths) -> Path {
        if paths.len() == 1 {
            return paths.remove(0);
        }
        let live = self.needed_at(pc);
        let (cursors, mut rows): (Vec<_>, Vec<_>) = paths.into_iter().map(|path| (path.cursor, path.registers)).unzip();
        let (cursor, values) =
            self.join(cursors, live.ones().map(|register| rows.iter().map(|row| row[register]).collect()));
        let mut registers = rows.swap_remove(0);
        live.ones().zip(values).for_each(|(register, value)| registers[register] = value);
        Path { cursor, registers }
    }

    fn open_loop(&mut self, cursor: &mut Cursor, end: usize) {
        let (bytecode, header_pc) = (self.current().bytecode, self.current().pc);
        let exit = self.exit_before(ExitKind::Hoisted);
        let mut changing = fixedbitset::FixedBitSet::with_capacity(bytecode.register_count);
        changing.extend(bytecode.ops[header_pc..=end].iter().filter_map(|op| op.destination()).map(usize::from));
        let handlers =
            bytecode.handlers.iter().filter(|handler| (header_pc..=end).contains(&(handler.target as usize)));
        changing.extend(handlers.map(|handler| usize::from(handler.register)));
        changing.intersect_with(&self.needed_at(header_pc));
        let header = self.graph.add_block();
        let mut phis = Vec::new();
        for register in changing.ones() {
            let first = self.refined(cursor, self.current().registers[register]);
            let phi = self.graph.add_phi(header, &[first]);
            self.current_mut().registers[register] = phi;
            phis.push((register, phi));
        }
        self.emit_with_exit(cursor, Op::Checkpoint, &[], exit);
        self.graph.jump(cursor.block, header);
        cursor.block = header;
        cursor.weaken_facts();
        self.current_mut().open_loops.push(OpenLoop { header_pc, header, phis });
    }

    pub(super) fn close_loop(&mut self, header_pc: usize, path: Path) {
        let this = self.current_mut();
        let Some(open) = this.open_loops.pop_if(|open| open.header_pc == header_pc) else {
            return this.postponed.entry(header_pc).or_default().push(path);
        };
        for (register, phi) in open.phis {
            let next = self.refined(&path.cursor, path.registers[register]);
            self.graph[phi].args.push(next);
        }
        self.graph.jump(path.cursor.block, open.header);
    }

    /// Sends `path` to the op at `pc`. It first passes the moves and jumps that need no code, so that it does not join
    /// other paths only to be told apart from them again.
    pub(super) fn go_to(&mut self, mut pc: usize, mut path: Path) {
        let bytecode = self.current().bytecode;
        while !self.current().loop_ends.contains_key(&pc) {
            let register = |register: u16| path.registers[usize::from(register)];
            let (taken, target) = match bytecode.ops[pc] {
                Bytecode::Return { src } => {
                    let value = register(src);
                    return self.current_mut().returns.push((path.cursor, value));
                }
                Bytecode::Move { dst, src } => {
                    path.registers[usize::from(dst)] = register(src);
                    (false, 0)
                }
                Bytecode::Constant { dst, value } => {
                    path.registers[usize::from(dst)] = self.constant(value);
                    (false, 0)
                }
                Bytecode::Jump { target } => (true, target),
                Bytecode::JumpIfSame { when, a, b, target }
                    if let Some(outcome) = self.decide(&path.cursor, Prim::Same, &[register(a), register(b)]) =>
                {
                    (outcome == when, target)
                }
                Bytecode::JumpIfTruthy { when, src, target }
                    if let Some(outcome) = self.decide(&path.cursor, Prim::IsTruthy, &[register(src)]) =>
                {
                    (outcome == when, target)
                }
                _ => break,
            };
            pc = if taken { target as usize } else { pc + 1 };
        }
        self.current_mut().waiting.entry(pc).or_default().push(path);
    }

    fn decide(&mut self, cursor: &Cursor, test: Prim, args: &[Id]) -> Option<bool> {
        let outcome = self.fold_test(cursor, test, args)?;
        self.graph.as_constant(outcome).map(|outcome| outcome != Value::FALSE)
    }
}
