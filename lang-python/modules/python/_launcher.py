"""Python's own command line, which `dlr --python` and `sys.executable` take."""

import sys
from typing import Any

# These change nothing: dlr has no bytecode files and no site, and prints no banner.
_IGNORED = "BqsS"
_FLAGS = {"E": ["ignore_environment"], "P": ["safe_path"], "I": ["isolated", "ignore_environment", "safe_path"]}


def _refuse(problem: str) -> Any:
    print(f"dlr --python: {problem}", file=sys.stderr)
    sys.exit(2)


def _read_options(words: list[str]) -> dict[str, list[str]]:
    """Takes the options from the front of `words`. After `-c` or `-m`, the rest are the program's."""
    options: dict[str, list[str]] = {}
    while words and words[0].startswith("-") and words[0] != "-" and not options.keys() & {"c", "m"}:
        letters = words.pop(0).replace("--version", "-V")[1:]
        if letters == "-":
            break
        while letters:
            letter, letters = letters[0], letters[1:]
            values = options.setdefault(letter, [])
            if letter in "cmWX":
                values.append(letters or (words.pop(0) if words else _refuse(f"-{letter} needs an argument")))
                break
            if letter not in f"uV{_IGNORED}" and letter not in _FLAGS:
                _refuse(f"the option -{letter}{letters if letter == '-' else ''} is not supported")
    return options


def _apply(options: dict[str, list[str]]) -> None:
    import posix

    import _sysinfo

    _sysinfo.chosen_flags.update({flag: 1 for letter in options for flag in _FLAGS.get(letter, [])})
    for option in options.get("X", []):
        name, has_value, value = option.partition("=")
        sys._xoptions[name] = value if has_value else True
    variables = {} if options.keys() & {"E", "I"} else posix.environ
    sys.path[:0] = [path.decode() for path in variables.get(b"PYTHONPATH", b"").split(b":") if path]
    sys.warnoptions += [rule.decode() for rule in variables.get(b"PYTHONWARNINGS", b"").split(b",") if rule]
    sys.warnoptions += options.get("W", [])
    if "u" in options or variables.get(b"PYTHONUNBUFFERED"):
        sys.stdout.reconfigure(line_buffering=True, write_through=True)  # type: ignore[union-attr]


def _run(options: dict[str, list[str]], words: list[str]) -> None:
    variables = vars(sys.modules["__main__"])
    variables.update(__name__="__main__", __doc__=None, __package__=None)
    directory, name = "", "<stdin>"
    source: str | bytes
    if "m" in options or "c" in options:
        sys.argv = ["-m" if "m" in options else "-c", *words]
        source, name = options.get("c", [""])[0], "<string>"
    elif words and words[0] != "-":
        from os import path

        sys.argv = words
        directory, name = path.dirname(path.realpath(words[0])), path.abspath(words[0])
        try:
            with open(name, "rb") as file:
                source = file.read()
        except OSError as error:
            _refuse(f"can't open file {name!r}: [Errno {error.errno}] {error.strerror}")
        variables["__file__"] = name
    else:
        sys.argv, source = words or [""], sys.stdin.buffer.read()
    if not options.keys() & {"I", "P"}:
        sys.path.insert(0, directory)
    if "m" in options:
        __import__("runpy")._run_module_as_main(options["m"][0])
    else:
        exec(compile(source, name, "exec"), variables)


def main() -> None:
    words = sys.argv[1:]
    sys.orig_argv = [sys.executable, *words]
    options = _read_options(words)
    if "V" in options:
        return print("Python", sys.version.split()[0])
    _apply(options)
    try:
        _run(options, words)
    except SystemExit:
        raise
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
