try:
    try:
        raise ExceptionGroup("all", [ValueError(1), ExceptionGroup("some", [TypeError(2), KeyError(3)])])
    except* ValueError as part:
        print(part, part.exceptions)
    except* TypeError:
        raise
except ExceptionGroup as rest:
    print(rest.message, rest.exceptions[0].exceptions)
try:
    raise OSError("alone")
except* OSError as part:
    print(part.exceptions)
