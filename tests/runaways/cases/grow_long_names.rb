# The names of variables and methods count toward the memory limit.
# expect: memory
stem = "A" * 1_000_000
200.times { |n| Object.const_set("#{stem}#{n}", n) }
