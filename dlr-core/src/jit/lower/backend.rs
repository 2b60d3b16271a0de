//! Cranelift, and the executable memory that it fills.

use std::path::Path;
use std::sync::Arc;

use cranelift_codegen::Context;
use cranelift_codegen::ir::{AbiParam, Function, InstBuilder, Signature, types};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use parking_lot::Mutex;

use super::{Linkage, lower};
use crate::jit::abi::{Entry, LoopEntry};
use crate::jit::exit::ExitPoint;
use crate::jit::graph::Graph;

/// Memory is mapped in pages, and each function has its own.
const PAGE_BYTES: usize = 4096;

pub(in crate::jit) struct Backend {
    pub(super) isa: OwnedTargetIsa,
    /// Calls `(context, argument, function)` with every register saved on the stack, where the collector sees it.
    pub(super) trampoline: Arc<Executable>,
    /// Cranelift's working memory, which is kept from one compilation for the next.
    spare_context: Mutex<Option<Box<Context>>>,
}

/// One function's machine code. It has a module to itself, since that is the unit in which Cranelift frees memory.
pub(super) struct Executable {
    /// The lock only makes it shareable.
    module: Mutex<Option<JITModule>>,
    pub address: usize,
    bytes: usize,
}

pub(in crate::jit) struct MachineCode {
    executable: Executable,
    _trampoline: Arc<Executable>,
    pub exits: Box<[ExitPoint]>,
    pub keeps_frames_inspectable: bool,
}

pub(super) fn signature(convention: CallConv, parameters: usize, has_result: bool) -> Signature {
    let words = |count| vec![AbiParam::new(types::I64); count];
    Signature { params: words(parameters), returns: words(has_result.into()), call_conv: convention }
}

impl Backend {
    pub fn new() -> Option<Self> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        // The optimiser has removed the loads that Cranelift's alias analysis could.
        let choices = [
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            ("enable_alias_analysis", "false"),
            ("unwind_info", "false"),
        ];
        choices.iter().for_each(|(name, value)| flags.set(name, value).expect("Cranelift has this setting"));
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let trampoline =
            Arc::new(Executable::new(&isa, "trampoline", &mut Context::for_function(trampoline(&isa)), None)?);
        Some(Self { isa, trampoline, spare_context: Mutex::default() })
    }

    pub fn compile(&self, graph: &Graph, linkage: &Linkage, save_as: Option<&Path>) -> Option<MachineCode> {
        save(save_as, "graph", graph);
        let (function, exits) = lower(self, graph, linkage);
        save(save_as, "clif", &function);
        let mut context = self.spare_context.lock().take().unwrap_or_else(|| Box::new(Context::new()));
        context.func = function;
        let executable = Executable::new(&self.isa, &linkage.name, &mut context, save_as)?;
        context.clear();
        *self.spare_context.lock() = Some(context);
        Some(MachineCode {
            executable,
            _trampoline: self.trampoline.clone(),
            exits: exits.into(),
            keeps_frames_inspectable: linkage.keeps_frames_inspectable,
        })
    }
}

fn trampoline(isa: &OwnedTargetIsa) -> Function {
    let (mut function, mut context) = (Function::new(), FunctionBuilderContext::new());
    function.signature = signature(CallConv::PreserveAll, 3, false);
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let block = builder.create_block();
    builder.append_block_params_for_function_params(block);
    builder.switch_to_block(block);
    let (parameters, callee) =
        (builder.block_params(block).to_vec(), builder.import_signature(signature(isa.default_call_conv(), 2, false)));
    builder.ins().call_indirect(callee, parameters[2], &parameters[..2]);
    builder.ins().return_(&[]);
    builder.seal_all_blocks();
    builder.finalize(isa.frontend_config());
    function
}

fn save(base: Option<&Path>, extension: &str, text: &impl std::fmt::Display) {
    let Some(path) = base.map(|base| base.with_extension(extension)) else { return };
    let directory = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    if let Err(error) = directory.and_then(|()| std::fs::write(&path, text.to_string())) {
        eprintln!("cannot save {}: {error}", path.display());
    }
}

impl Executable {
    /// `None` if the system refuses executable memory.
    fn new(isa: &OwnedTargetIsa, name: &str, context: &mut Context, save_as: Option<&Path>) -> Option<Self> {
        let mut module = JITModule::new(JITBuilder::with_isa(isa.clone(), default_libcall_names()));
        let id = module.declare_function(name, cranelift_module::Linkage::Local, &context.func.signature).ok()?;
        context.set_disasm(save_as.is_some());
        let defined = module.define_function(id, context);
        debug_assert!(
            !matches!(defined, Err(cranelift_module::ModuleError::Compilation(_))),
            "{defined:?}\n{}",
            context.func
        );
        let address =
            (defined.is_ok() && module.finalize_definitions().is_ok()).then(|| module.get_finalized_function(id));
        let mut executable = Self { module: Mutex::new(Some(module)), address: 0, bytes: 0 };
        let compiled = context.compiled_code()?;
        compiled.vcode.iter().for_each(|assembly| save(save_as, "s", assembly));
        (executable.address, executable.bytes) = (address?.expose_provenance(), compiled.code_buffer().len());
        Some(executable)
    }
}

impl Drop for Executable {
    fn drop(&mut self) {
        // SAFETY: a running function keeps its `Compiled`, and so this and the trampoline, alive.
        self.module.get_mut().take().into_iter().for_each(|module| unsafe { module.free_memory() });
    }
}

impl MachineCode {
    pub fn entry(&self) -> Entry {
        // SAFETY: this is a function's address. Calling it is unsafe, and right only if it was compiled for calls.
        unsafe { std::mem::transmute(std::ptr::with_exposed_provenance::<u8>(self.executable.address)) }
    }

    pub fn loop_entry(&self) -> LoopEntry {
        // SAFETY: as above, if it was compiled for a loop.
        unsafe { std::mem::transmute(self.entry()) }
    }

    pub fn bytes(&self) -> usize {
        self.executable.bytes.next_multiple_of(PAGE_BYTES)
    }
}

impl crate::Trace for MachineCode {
    fn trace(&self, tracer: &mut crate::Tracer) {
        tracer.count_bytes(self.bytes());
    }
}
