class SavingsPlan:
    """Pays monthly interest into a Rust account, and writes each payment in a Ruby ledger."""

    def __init__(self, ledger, yearly_percent):
        self.ledger = ledger
        self.yearly_percent = yearly_percent

    def run(self, account, months):
        total = 0
        for _ in range(months):
            interest = account.balance * self.yearly_percent // 1200
            account.deposit(interest)
            self.ledger.record("interest", interest)
            total += interest
        return total
