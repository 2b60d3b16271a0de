require_relative "../support/failure"

list = [1]
list << list
p list.flatten(0).size, list.flatten(1), list.flatten(2)
failure { list.flatten }
