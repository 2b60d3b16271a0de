"""dlr does not have CPython's bytecode, and so does not specialise it."""

ENABLE_SPECIALIZATION = ENABLE_SPECIALIZATION_FT = False
