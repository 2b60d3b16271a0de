# Reading payments from CSV, adding them up exactly, and writing a report.
require "bigdecimal"
require "bigdecimal/util"
require "csv"
require "date"

scale = Integer(ARGV.fetch(0, 1))

Payment = Data.define(:date, :payee, :category, :amount)
CATEGORIES = ["rent", "food", "travel, local", "books"].freeze

text = CSV.generate do |csv|
  csv << %w[date payee category amount]
  (3000 * scale).times do |i|
    csv << [Date.new(2024, 1, 1) + (i % 366), "Shop \"#{i % 41}\"", CATEGORIES[i % 4], "#{i * 37 % 500}.#{i % 100}"]
  end
end
payments = CSV.parse(text, headers: true).map do |row|
  Payment.new(Date.parse(row["date"]), row["payee"], row["category"], row["amount"].to_d)
end

report = payments.group_by { |payment| [payment.date.strftime("%Y-%m"), payment.category] }.sort.map do |key, group|
  total = group.sum(&:amount)
  taxed = group.sum { |payment| (payment.amount * BigDecimal("1.19")).round(2) }
  mean = (total / group.size).round(2)
  [*key, total.to_s("F"), taxed.to_s("F"), mean.to_s("F"), group.max_by(&:amount).payee].to_csv
end
puts "#{report.size} #{report.join.sum}"
