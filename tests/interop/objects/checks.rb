# What the Ruby scripts check with.

def assert(outcome) = outcome || raise("expected a true value, not #{outcome.inspect}")
def assert_equal(expected, actual) = expected == actual || raise("expected #{expected.inspect}, not #{actual.inspect}")

def assert_raises(expected)
  yield
rescue expected => e
  e
else
  raise "no #{expected} was raised"
end
