from users import name_of  # type: ignore[import-not-found]


def handle(request: str) -> str:
    return f"Hello, {name_of(int(request))}"
