require "csv"
require_relative "../support/failure"

p CSV.parse(%(a,"b,c",,""\r\n"say ""hi""","two\nlines"\r\n)), CSV.parse_line("1;2", col_sep: ";"), "x,y".parse_csv
p CSV.parse("1,2.5,x\n\n3\n", converters: :numeric, skip_blanks: true)
failure { CSV.parse(%(a,"open\n)) }
failure { CSV.parse(%(a\nb"c"\n)) }

table = CSV.parse("Name,Unit Price\ntea,3\ncake,4\n", headers: true, header_converters: :symbol, converters: :integer)
p table.headers, table[:unit_price], table[0], table[1].to_h, table.size, table.map { |row| row[:name] }
table << ["pie", 5]
table[0][:name] = "green tea"
puts table.to_csv

puts CSV.generate(headers: %w[a b], write_headers: true) { |csv| csv << [1, nil] << { "b" => 'q"', "a" => "" } }
puts CSV.generate_line([1, "x"], force_quotes: true), [1, "a,b"].to_csv
reader = CSV.new("1\n2\n")
p reader.shift, reader.lineno, reader.read, reader.shift
