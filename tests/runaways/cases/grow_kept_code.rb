# Source, trees and bytecode count toward the memory limit for as long as a function from them is kept.
# expect: memory
text = "->(x) { [" + "x + 1, " * 2000 + "] }"
kept = Array.new(300) { |number| eval("#{text} # #{number}") }
