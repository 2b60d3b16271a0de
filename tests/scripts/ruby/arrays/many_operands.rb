require_relative "../support/failure"

parts = Array.new(300) { |number| [number % 7, number] }
p [].concat(*parts).size, [1, 1].union(*parts).first(9), [1, 1].union
list = [1]
p list.concat(list, list)
failure { list.concat([2], 3) }
p list
