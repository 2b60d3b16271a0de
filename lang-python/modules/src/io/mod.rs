//! `_memoryio`: the storage and the busy methods of `BytesIO` and `StringIO`. Buffered files are built on them too.

mod bytes;
mod shortcuts;
mod text;

use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef =
    ModuleDef::native("_memoryio", &[functions::NATIVES]).classes(&[&bytes::BYTES, &text::TEXT, &shortcuts::SHORTCUTS]);

#[natives]
mod functions {
    /// Has `_io` flush its files before the host gets control back.
    #[native]
    fn flush_before_leaving(cx: &mut Context) {
        cx.before_leaving("Python's files", |cx| {
            let flush_all = lang_python::import::loaded_member(cx, "_io", "_flush_all");
            flush_all.map_or(Ok(()), |flush_all| ops::call(cx, flush_all, &[]).map(drop))
        });
    }
}

fn closed_error() -> Error {
    value_error("I/O operation on closed file.")
}

/// A limit on a read, where `None` and negative numbers mean none.
fn limit(cx: &mut Context, size: OrNil<Value>) -> Result<usize> {
    Ok(optional_size(cx, size)?.and_then(|size| size.try_into().ok()).unwrap_or(usize::MAX))
}

fn optional_size(cx: &mut Context, size: OrNil<Value>) -> Result<Option<i64>> {
    match size.0 {
        Some(size) if !ops::is_index(cx, size) => {
            Err(type_error(format!("argument should be integer or None, not '{}'", type_name(cx, size))))
        }
        size => size.map(|size| ops::small_index(cx, size)).transpose(),
    }
}

fn invalid_whence(whence: i32) -> Error {
    value_error(format!("invalid whence ({whence}, should be 0, 1 or 2)"))
}

/// The new length for `truncate`.
fn truncation(size: Option<i64>, position: usize) -> Result<usize> {
    size.map_or(Ok(position), |size| size.try_into().map_err(|_| value_error(format!("negative size value {size}"))))
}
