//! Errors that go to a handler or a landing in the same graph, which makes them jumps. The interpreter does the rest.

use super::{Builder, Cursor, Path};
use crate::bytecode::{Handler, HandlerKind};
use crate::jit::catch::catch;
use crate::jit::exit::ExitKind;
use crate::jit::graph::{Callee, Id, Op};
use crate::{Escape, Native, Prim, Value};

/// Where an error goes.
pub(super) struct Destination {
    /// The activation that has the handler.
    depth: usize,
    handler: Handler,
    /// The escapes whose landings end on the way.
    passed: Vec<Id>,
}

impl Builder<'_> {
    pub(super) fn throw(&mut self, mut cursor: Cursor, thrown: Id, is_again: bool) {
        if let Some(landing) = self.find_landing(thrown) {
            let registers = self.pass_landings(&mut cursor, &landing);
            self.arrive(&landing, Path { cursor, registers });
        } else if let Some(handler) = self.find_handler() {
            self.catch(cursor, handler, Some((thrown, is_again)));
        } else {
            self.leave_to_interpreter(&cursor, ExitKind::Expected);
        }
    }

    /// The handlers around the current op, innermost first, each with the landings inside it.
    fn destinations(&self) -> impl Iterator<Item = Destination> {
        let activations = self.activations.iter().enumerate().rev();
        let handlers = activations
            .flat_map(|(depth, this)| this.bytecode.handlers_at(this.pc).map(move |handler| (depth, handler)));
        handlers.scan(Vec::new(), |passed, (depth, handler)| {
            let destination = Destination { depth, handler, passed: passed.clone() };
            passed.extend((handler.kind == HandlerKind::Landing).then(|| self.escape_of(&destination)));
            Some(destination)
        })
    }

    fn escape_of(&self, landing: &Destination) -> Id {
        self.activations[landing.depth].registers[usize::from(landing.handler.register)]
    }

    /// The landing of `escape`, if no cleanup comes first.
    fn find_landing(&self, escape: Id) -> Option<Destination> {
        let mut reachable = self.destinations().take_while(|to| to.handler.kind != HandlerKind::Finally);
        let landing = reachable.find(|to| to.handler.kind == HandlerKind::Landing && self.escape_of(to) == escape)?;
        // Those made in this graph are newer, so they are others.
        landing.passed.iter().all(|&other| self.graph[other].op.is_allocation()).then_some(landing)
    }

    /// Where an exception from the current op goes, if that is in this graph and has been used.
    pub(super) fn find_handler(&self) -> Option<Destination> {
        let first = self.destinations().find(|to| to.handler.kind != HandlerKind::Landing)?;
        self.activations[first.depth].code.get(self.cx).has_handled_errors.then_some(first)
    }

    /// Takes what was `thrown`, or else the error of the call that has just failed, to `to`.
    pub(super) fn catch(&mut self, mut cursor: Cursor, to: Destination, thrown: Option<(Id, bool)>) {
        let (frames, is_again) = (self.activations.len() - to.depth, thrown.is_some_and(|(_, is_again)| is_again));
        let native =
            Native::new("catch", move |cx, args| catch(cx, frames, args.first().map(|&value| (value, is_again))));
        let callee = Callee::Catch(self.retain_native(&native));
        let exception = self.emit_call(&mut cursor, callee, thrown.map(|(value, _)| value).as_slice());
        let mut registers = self.pass_landings(&mut cursor, &to);
        registers[usize::from(to.handler.register)] = exception;
        let exit = self.exit_at(to.depth, to.handler.target as usize, &registers, ExitKind::Expected);
        self.emit_with_exit(&cursor, Op::CheckAssumptions, &[], exit);
        self.arrive(&to, Path { cursor, registers });
    }

    /// Ends the escapes on the way to `to`, and returns the registers there.
    fn pass_landings(&mut self, cursor: &mut Cursor, to: &Destination) -> Vec<Id> {
        let inactive = self.constant(Value::FALSE);
        to.passed.iter().for_each(|&escape| _ = self.prim(cursor, Prim::Store(Escape::IS_ACTIVE), &[escape, inactive]));
        self.activations[to.depth].registers.clone()
    }

    fn arrive(&mut self, to: &Destination, path: Path) {
        self.activations[to.depth].waiting.entry(to.handler.target as usize).or_default().push(path);
    }
}
