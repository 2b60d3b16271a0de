require_relative "../support/failure"

loose = proc { |a, b| [a, b] }
strict = ->(a, b = 2) { [a, b] }
p loose.call(1), loose.(1, 2, 3), loose[[4, 5]], strict.call(1), loose.lambda?, strict.lambda?
p loose.arity, strict.arity, proc { |*| }.arity, proc {}.arity, proc { |a = 1| }.arity, lambda { |k:| k }.arity
p loose.parameters, strict.parameters, :upcase.to_proc.call("a")
p ->(a, b, c) { a + b + c }.curry[1][2][3], (strict >> loose).call(1), (strict << ->(n) { n + 1 }).call(1)
failure { strict.call }
def counter
  count = 0
  [-> { count += 1 }, -> { count }]
end
up, read = counter
2.times { up.call }
p read.call
