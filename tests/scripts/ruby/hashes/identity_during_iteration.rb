require_relative "../support/failure"

table = { "key" => 1 }
failure { table.each { table.compare_by_identity } }
p table.compare_by_identity?, table["key"]
