# The names of an object's attributes count toward the memory limit.
# expect: memory
stem = "@" + "a" * 10_000_000
20.times { |n| instance_variable_set("#{stem}#{n}", n) }
