a = 1
@b = 1
p defined?(a), defined?(@b), defined?(@c), defined?(String), defined?(Nope), defined?(Float::NAN), defined?(Nope::X)
p defined?(puts), defined?(nope), defined?(a.abs), defined?(a.nope), defined?($stdout), defined?($nope)
p defined?(a = 2), defined?(1), defined?(self), defined?(nil), defined?(true), defined?(a && b), a
def probe = [defined?(yield), defined?(super)]
p probe, (probe {})
