//! Running files and built-in libraries. `core/kernel/loading.rb` decides which.

use dlr_core::platform::{FileKind, Links};
use dlr_core::{Encoding, Prototype};

use crate::Ruby;
use crate::builtins::io::{FilePath, path_string};
use crate::lower::{Mode, lower_for_script};
use crate::model::constants::Autoload;
use crate::model::lexical::Lexical;
use crate::model::method::{self, Body, Method, Visibility};
use crate::model::module::metaclass;
use crate::prelude::*;
use crate::support::definitions::open_module;

fn run(cx: &mut Context, code: &Prototype, lexical: Gc<Lexical>, this: Value) -> Result<()> {
    let closure = cx.instantiate(code, lexical.into())?;
    cx.call(closure, &[this, Value::NIL]).map(drop)
}

#[natives]
pub mod methods {
    /// The one true name of the file at `path`, if scripts may load it.
    #[native(function)]
    fn __resolve_source(cx: &Context, _this: Value, path: FilePath) -> Option<Str> {
        let facts = cx.on_path(&path.0, |files, path| files.metadata(path, Links::Follow));
        let is_directory = facts.is_ok_and(|facts| facts.kind == FileKind::Directory);
        cx.resolve_source(&path.0).ok().filter(|_| !is_directory).map(|resolved| path_string(cx, &resolved))
    }

    /// The file of the script code that is running.
    #[native(function)]
    fn __caller_file(cx: &Context, _this: Value) -> Option<Str> {
        Some(path_string(cx, cx.frames().next()?.lambda().source()?.path.as_ref()?))
    }

    /// With a `wrapper`, the file's definitions go there, and its self is `this`.
    #[native(function)]
    fn __run_file(
        cx: &mut Context,
        _this: Value,
        path: FilePath,
        wrapper: OrNil<Gc<Module>>,
        this: Option<Value>,
    ) -> Result<()> {
        let code = lower_for_script(cx, cx.read_source(&path.0)?, Encoding::UTF8, Mode::File, Vec::new())?;
        let mut lexical = Lexical::top_level(cx, false);
        if let Some(wrapper) = wrapper.0 {
            lexical = Lexical::nested(cx, lexical, wrapper);
            lexical.get_mut(cx).visibility = Visibility::Private;
        }
        run(cx, &code, lexical, this.unwrap_or_else(|| state(cx).main(cx)))
    }

    /// The value for a constant of the core's that the library `name` defines.
    #[native(function)]
    fn __deferred(cx: &Context, _this: Value, name: Str) -> Gc<Autoload> {
        cx.alloc_internal(Autoload { file: name.into(), is_loading: false })
    }

    #[native(function)]
    fn __main(cx: &Context, _this: Value) -> Value {
        state(cx).main(cx)
    }

    #[native(function, name = "__host_module?")]
    fn is_host_module(cx: &mut Context, _this: Value, path: String) -> Result<bool> {
        Ok(cx.host_global(&path)?.is_some())
    }

    #[native(function, name = "__library?")]
    fn is_library(cx: &Context, _this: Value, name: String) -> bool {
        Ruby::library(cx, &name).is_some()
    }

    #[native(function)]
    fn __run_library(cx: &mut Context, _this: Value, name: String) -> Result<()> {
        let Some((library, code)) = Ruby::library(cx, &name).zip(Ruby::library_code(cx, &name)) else { return Ok(()) };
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
        run(cx, &code?, Lexical::top_level(cx, false), state(cx).main(cx))
    }
}
