use std::any::Any;
use std::ffi::CString;
use std::time::Duration;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::code::PyCodeInput;
use pyo3::types::{PyCode, PyCodeMethods, PyDict};

use super::{FORMULA, Library, Session};
use crate::orders::{Catalogue, Order, order};

pub struct CPython;

#[pyclass(frozen)]
struct PyOrder(Order);

#[pymethods]
impl PyOrder {
    #[getter]
    fn tier(&self) -> &str {
        &self.0.tier
    }

    #[getter]
    fn country(&self) -> &str {
        &self.0.country
    }

    #[getter]
    fn coupon(&self) -> Option<&str> {
        self.0.coupon.as_deref()
    }

    #[getter]
    fn total_cents(&self) -> i64 {
        self.0.total_cents
    }

    fn item_count(&self) -> i64 {
        self.0.item_count()
    }

    fn has_sku(&self, sku: &str) -> bool {
        self.0.has_sku(sku)
    }
}

#[pyfunction]
fn host_add(a: i64, b: i64) -> i64 {
    a + b
}

impl Library for CPython {
    fn start(&self) -> (i64, Box<dyn Any>) {
        (Python::attach(|py| py.eval(c"1+1", None, None)?.extract()).unwrap(), Box::new(()))
    }

    fn has_isolation(&self) -> bool {
        false
    }

    fn session(&self) -> Box<dyn Session> {
        let load = |py: Python| {
            let globals = PyDict::new(py);
            globals.set_item("host_add", wrap_pyfunction!(host_add, py)?)?;
            py.run(&CString::new(include_str!("../../scripts/crossings.py"))?, Some(&globals), None)?;
            PyResult::Ok(globals.unbind())
        };
        Box::new(Python::attach(load).unwrap())
    }
}

/// Holds the interpreter's lock while `work` uses the function `name`.
fn with_function<T>(globals: &Py<PyDict>, name: &str, work: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> T {
    Python::attach(|py| work(&globals.bind(py).as_any().get_item(name)?)).unwrap()
}

impl Session for Py<PyDict> {
    fn count_up(&self, calls: i64) -> i64 {
        with_function(self, "add", |add| (0..calls).try_fold(0, |sum, _| add.call1((sum, 1))?.extract()))
    }

    fn count_up_locking(&self, calls: i64) -> Option<i64> {
        let add = with_function(self, "add", |add| Ok(add.clone().unbind()));
        Some((0..calls).fold(0, |sum, _| Python::attach(|py| add.bind(py).call1((sum, 1))?.extract()).unwrap()))
    }

    fn run_loop(&self, name: &str, order: Order, turns: i64) -> i64 {
        with_function(self, name, |function| function.call1((PyOrder(order), turns))?.extract())
    }

    fn price(&self, count: i64) -> i64 {
        with_function(self, "discount", |discount| {
            (0..count).map(|index| discount.call1((PyOrder(order(index)),))?.extract::<i64>()).sum()
        })
    }

    fn set_timeout(&mut self, _: Duration) -> bool {
        false
    }

    fn round_trip(&self, catalogue: &Catalogue) -> Catalogue {
        with_function(self, "identity", |identity| {
            Ok(pythonize::depythonize(&identity.call1((pythonize::pythonize(identity.py(), catalogue)?,))?)?)
        })
    }

    fn evaluate(&self, expression: &str) -> i64 {
        Python::attach(|py| py.eval(&CString::new(expression)?, Some(self.bind(py)), None)?.extract()).unwrap()
    }

    fn run_compiled(&self, count: i64) -> i64 {
        let run_all = |py: Python| {
            let code = PyCode::compile(py, &CString::new(FORMULA)?, c"formula", PyCodeInput::Eval)?;
            let run = |x| {
                self.bind(py).set_item(intern!(py, "x"), x)?;
                code.run(Some(self.bind(py)), None)?.extract::<i64>()
            };
            (0..count).map(run).sum::<PyResult<i64>>()
        };
        Python::attach(run_all).unwrap()
    }

    fn exchange_variable(&self, count: i64) -> i64 {
        let exchange = |py: Python, x| {
            self.bind(py).set_item(intern!(py, "x"), x)?;
            self.bind(py).as_any().get_item(intern!(py, "x"))?.extract::<i64>()
        };
        Python::attach(|py| (0..count).map(|x| exchange(py, x)).sum::<PyResult<i64>>()).unwrap()
    }
}
