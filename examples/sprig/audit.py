from typing import Any


def audit(account: Any) -> str:
    try:
        owner = account.owner
    except AttributeError as error:
        owner = f"unknown ({error})"
    return f"Python: the balance is {account.deposit(amount=40).balance}, and the owner is {owner}"
