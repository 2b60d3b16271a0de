"""Constructors and methods that call super, and tests of class."""

import sys

SCALE = int(sys.argv[1])


class Account:
    def __init__(self, balance: int) -> None:
        self.balance = balance

    def fee(self, amount: int) -> int:
        return amount // 100


class Audited(Account):
    def fee(self, amount: int) -> int:
        return super().fee(amount) + 1


class Savings(Account):
    def __init__(self, balance: int, rate: int) -> None:
        super().__init__(balance)
        self.rate = rate

    def fee(self, amount: int) -> int:
        return super().fee(amount) * self.rate


class Premium(Savings, Audited):
    @classmethod
    def opened(cls, balance: int) -> Account:
        return cls(balance, rate=2)


def main() -> None:
    total = 0
    for n in range(200_000 * SCALE):
        account = Premium.opened(n) if n % 3 else Audited(n)
        total += account.fee(n) + isinstance(account, Savings)
    print(total)


main()
