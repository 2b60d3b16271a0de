//! `_types`: the built-in classes that have no name in `builtins`. `python/_types.py` adds those written in Python.

use lang_python::import::ModuleDef;
use lang_python::objects::{self, builtin, descriptor, function, generator};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_types", &[]).initialize(initialize);

fn initialize(cx: &mut Context, module: Gc<Namespace>) -> Result<()> {
    let classes: [(&str, &TypeDef); 23] = [
        ("AsyncGeneratorType", &generator::asynchronous::ASYNC_GENERATOR),
        ("BuiltinFunctionType", &builtin::BUILTIN_FUNCTION),
        ("BuiltinMethodType", &builtin::BUILTIN_FUNCTION),
        ("CellType", &objects::cell::CELL),
        ("ClassMethodDescriptorType", &descriptor::BUILTIN_CLASS_METHOD),
        ("CodeType", &objects::code::CODE),
        ("CoroutineType", &generator::COROUTINE),
        ("EllipsisType", &objects::ELLIPSIS),
        ("FrameType", &objects::frame::FRAME),
        ("FunctionType", &function::FUNCTION),
        ("GeneratorType", &generator::GENERATOR),
        ("GetSetDescriptorType", &builtin::ACCESSOR),
        ("LambdaType", &function::FUNCTION),
        ("MappingProxyType", &objects::mappingproxy::MAPPING_PROXY),
        ("MemberDescriptorType", &descriptor::SLOT),
        ("MethodDescriptorType", &builtin::METHOD_DESCRIPTOR),
        ("MethodType", &objects::method::METHOD),
        ("MethodWrapperType", &builtin::METHOD_WRAPPER),
        ("ModuleType", &objects::module::MODULE),
        ("NoneType", &objects::NONE_TYPE),
        ("NotImplementedType", &objects::NOT_IMPLEMENTED),
        ("TracebackType", &objects::traceback::TRACEBACK),
        ("WrapperDescriptorType", &builtin::SLOT_WRAPPER),
    ];
    classes.into_iter().for_each(|(name, class)| module.set(cx, name, class.class(cx).into()));
    Ok(())
}
