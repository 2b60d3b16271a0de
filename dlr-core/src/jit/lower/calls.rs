//! Calls out of compiled code, and polls.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, Signature};
use cranelift_codegen::isa::CallConv;

use super::memory::offset_of_field;
use super::{Lowering, MEMORY, signature};
use crate::heap::Header;
use crate::jit::abi::REGISTER_ARGUMENTS;
use crate::jit::graph::{Callee, ExitId, Id, Op};
use crate::jit::helpers::{self, SlowPath};
use crate::objects::Code;
use crate::{Closure, Context, Gc};

impl Lowering<'_> {
    pub(super) fn call(&mut self, id: Id, callee: Callee, args: &[Id], exit: Option<ExitId>) -> ir::Value {
        let args: Vec<ir::Value> = args.iter().map(|&arg| self.tagged(arg)).collect();
        let failed = exit.map(|exit| self.prepare_for_call(exit));
        let result = match callee {
            Callee::Closure(code) => self.call_closure(code, &args),
            Callee::Native { entry: [entry, closure], .. } | Callee::Catch([entry, closure]) => {
                self.call_helper(std::ptr::without_provenance(entry), &args, &[closure])
            }
            Callee::Query(query) => self.call_helper(
                helpers::call_query as *const (),
                &args,
                &[std::ptr::from_ref(query).expose_provenance()],
            ),
            Callee::Site(code, index) => {
                self.call_helper(helpers::call_site as *const (), &args, &[code.value().bits() as usize, index])
            }
        };
        let Some(failed) = failed else { return result };
        let asks_about_failure = |&node: &Id| self.graph[node].op == Op::HasFailed && self.graph[node].args[0] == id;
        if !self.graph[self.block].body.last().is_some_and(asks_about_failure) {
            let next = self.next_block();
            self.b.ins().brif(result, next, &[], failed, &[result.into()]);
            self.b.switch_to_block(next);
        }
        if Op::Call(callee).runs_anything() && !matches!(callee, Callee::Catch(_)) {
            let (is_invalid, next) = (self.is_invalid(), self.next_block());
            self.b.ins().brif(is_invalid, failed, &[result.into()], next, &[]);
            self.b.switch_to_block(next);
        }
        result
    }

    pub(super) fn is_invalid(&mut self) -> ir::Value {
        let address = self.word(self.linkage.is_invalid);
        self.b.ins().load(I8, MEMORY, address, 0)
    }

    fn call_closure(&mut self, code: Option<Gc<Code>>, args: &[ir::Value]) -> ir::Value {
        let code = match code {
            Some(code) => self.constant(code.into()),
            None => self.load_word(args[0], offset_of_field(Closure::CODE)),
        };
        let entry = self.load_word(code, size_of::<Header>() + offset_of!(Code, tiering.entry));
        let (in_registers, extra) = args.split_at(args.len().min(REGISTER_ARGUMENTS));
        for (index, &value) in extra.iter().enumerate() {
            self.store_word(self.cx, offset_of!(Context, jit.extra_arguments) + index * 8, value);
        }
        self.call_with_context(entry, in_registers)
    }

    /// Calls `helper(context, address of args, their number, words...)`.
    fn call_helper(&mut self, helper: *const (), args: &[ir::Value], words: &[usize]) -> ir::Value {
        args.iter().enumerate().for_each(|(index, &value)| self.store_in_slot(self.arguments, index * 8, value));
        let mut passed = vec![self.arguments.address, self.word(args.len())];
        passed.extend(words.iter().map(|&word| self.word(word)));
        let helper = self.word(helper.addr());
        self.call_with_context(helper, &passed)
    }

    pub(super) fn call_with_context(&mut self, function: ir::Value, args: &[ir::Value]) -> ir::Value {
        let args: Vec<ir::Value> = std::iter::once(self.cx).chain(args.iter().copied()).collect();
        self.call_with(signature(self.backend.isa.default_call_conv(), args.len(), true), function, &args)[0]
    }

    pub(super) fn call_with(&mut self, signature: Signature, function: ir::Value, args: &[ir::Value]) -> &[ir::Value] {
        let signature = *self
            .signatures
            .entry(signature)
            .or_insert_with_key(|signature| self.b.import_signature(signature.clone()));
        let call = self.b.ins().call_indirect(signature, function, args);
        self.b.inst_results(call)
    }

    pub(super) fn slow_path(&mut self, function: SlowPath, argument: ir::Value) {
        let (trampoline, function) = (self.word(self.backend.trampoline.address), self.word(function as usize));
        self.call_with(signature(CallConv::PreserveAll, 3, false), trampoline, &[self.cx, argument, function]);
    }

    pub(super) fn slow_path_result(&mut self, function: SlowPath, argument: ir::Value) -> ir::Value {
        self.slow_path(function, argument);
        self.load_word(self.cx, offset_of!(Context, jit.scratch))
    }

    /// Collects and installs code in place. Anything that a script could notice is left to the interpreter.
    pub(super) fn poll(&mut self, checks_stack: bool, exit: ExitId) {
        let needs_attention = self.needs_attention(checks_stack);
        self.rarely(needs_attention, |this| {
            this.note_exit(exit);
            this.slow_path(helpers::attend, this.cx);
            let still_needs_attention = this.needs_attention(checks_stack);
            this.exit_if(still_needs_attention, true, exit);
        });
    }

    fn needs_attention(&mut self, checks_stack: bool) -> ir::Value {
        // An ordinary load would be lifted out of the loop.
        let address = self.word(self.linkage.poll_word);
        let word = self.b.ins().atomic_load(I64, MEMORY, address);
        if !checks_stack {
            return self.b.ins().icmp_imm_s(IntCC::SignedLessThan, word, 0);
        }
        self.b.ins().icmp(IntCC::UnsignedLessThan, self.frame.address, word)
    }

    pub(super) fn count_down(&mut self, address: ir::Value, exit: ExitId) {
        let count = self.b.ins().load(I32, MEMORY, address, 0);
        let is_done = self.b.ins().icmp_imm_s(IntCC::SignedLessThanOrEqual, count, 0);
        self.exit_if(is_done, true, exit);
        let count = self.b.ins().iadd_imm_s(count, -1);
        self.b.ins().store(MEMORY, count, address, 0);
    }
}
