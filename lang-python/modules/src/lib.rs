//! The native standard library of Python for dlr.
