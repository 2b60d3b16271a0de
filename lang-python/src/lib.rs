//! Python for dlr: lowering, binders and built-in types.
