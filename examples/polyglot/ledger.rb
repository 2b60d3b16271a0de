# frozen_string_literal: true

# Keeps totals by purpose for a Rust account.
class Ledger
  def initialize(account)
    @account = account
    @totals = Hash.new(0)
    @notes = []
  end

  def record(purpose, amount)
    @totals[purpose] += amount
  end

  def pay(purpose, amount)
    @account.withdraw(amount)
    record(purpose, -amount)
  rescue ArgumentError => e
    @notes << "  #{purpose} was not paid: #{e.message}"
  end

  def statement
    lines = @totals.map { |purpose, amount| "  #{purpose}: #{amount}" }
    ["Statement for #{@account.owner}", *lines, *@notes].join("\n")
  end
end

# `account` comes from Rust, and `SavingsPlan` from Python. These locals become variables of the scope.
ledger = Ledger.new(account)
plan = SavingsPlan.new(ledger, yearly_percent: 6)
puts "Ruby made a Python plan at #{plan.yearly_percent}% for #{account.owner}."
