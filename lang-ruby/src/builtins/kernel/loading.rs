//! Running files and built-in libraries. `core/kernel/loading.rb` decides which.

use std::path::Path;
use std::sync::Arc;

use dlr_core::Source;

use crate::Ruby;
use crate::builtins::io::path_string;
use crate::lower::{Mode, lower};
use crate::model::lexical::Lexical;
use crate::model::method::{self, Body, Method, Visibility};
use crate::model::module::metaclass;
use crate::prelude::*;
use crate::support::definitions::open_module;

fn run(cx: &mut Context, source: Source) -> Result<()> {
    let lambda = lower(&Arc::new(source), Mode::File, &[])?;
    let closure = cx.instantiate(&lambda.into(), Lexical::top_level(cx, false).into())?;
    cx.call(closure, &[state(cx).main(cx), Value::NIL]).map(drop)
}

#[natives]
pub mod methods {
    /// The one true name of the file at `path`, if scripts may load it.
    #[native(function)]
    fn __resolve_source(cx: &Context, _this: Value, path: String) -> Option<Str> {
        cx.resolve_source(Path::new(&path)).ok().map(|resolved| path_string(cx, &resolved))
    }

    /// The file of the script code that is running.
    #[native(function)]
    fn __caller_file(cx: &Context, _this: Value) -> Option<Str> {
        Some(path_string(cx, cx.frames().next()?.lambda().source()?.path.as_ref()?))
    }

    #[native(function)]
    fn __run_file(cx: &mut Context, _this: Value, path: String) -> Result<()> {
        run(cx, cx.read_source(Path::new(&path))?)
    }

    #[native(function, name = "__library?")]
    fn is_library(cx: &Context, _this: Value, name: String) -> bool {
        Ruby::library(cx, &name).is_some()
    }

    #[native(function)]
    fn __run_library(cx: &mut Context, _this: Value, name: String) -> Result<()> {
        let Some(library) = Ruby::library(cx, &name) else { return Ok(()) };
        for &(module, functions) in library.natives {
            let module = open_module(cx, &[Value::NIL, Value::MISSING, symbol(cx, module)])?;
            let owner = metaclass(cx, module.downcast(cx).expect("it was opened as a module"));
            for function in functions {
                let (name, body) = (function.name(), Body::Natives(vec![function]));
                method::install(
                    cx,
                    owner,
                    name,
                    Method { name: name.into(), owner, visibility: Visibility::Public, body, is_builtin: true },
                )?;
            }
        }
        run(cx, Source::new(format!("<library:{name}>"), library.source))
    }
}
