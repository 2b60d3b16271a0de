//! The modules of mathematics.

pub mod cmath;
pub mod math;
pub mod random;

use lang_python::prelude::*;

/// `isclose`, for numbers given by their real and imaginary parts.
fn are_close(a: [f64; 2], b: [f64; 2], relative: f64, absolute: f64) -> Result<bool> {
    if relative < 0.0 || absolute < 0.0 {
        return Err(value_error("tolerances must be non-negative"));
    }
    let size = |[real, imaginary]: [f64; 2]| real.hypot(imaginary);
    let are_finite = a.iter().chain(&b).all(|part| part.is_finite());
    Ok(a == b || are_finite && size([a[0] - b[0], a[1] - b[1]]) <= absolute.max(relative * size(a).max(size(b))))
}
