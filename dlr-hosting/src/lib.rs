//! The hosting API of dlr: runtimes, engines, scopes, values and host types.
