//! The standard library of Ruby for dlr.
