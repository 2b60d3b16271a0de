# Every core method, and the awkward values to call them with.

%w[bigdecimal date digest json stringio strscan].each { |library| require library }

# Whatever a builtin asks of it, it first empties that builtin's receiver.
class Saboteur
  class << self
    attr_accessor :victim

    def strike(result)
      victim.clear if victim.respond_to?(:clear) && !victim.frozen?
      result
    end
  end

  { to_int: 1, to_str: "a", to_ary: [1], to_hash: {}, hash: 1, inspect: "saboteur", to_s: "saboteur" }
    .merge(:<=> => -1, :== => false, :eql? => false, :=== => false, :call => 1, :coerce => [1, 2])
    .each { |name, result| define_method(name) { |*| Saboteur.strike(result.dup) } }
end

NUMBERS = [0, 1, -1, 2, 255, -7, 2**31, (2**62) - 1, -(2**62), (2**63) - 1, -(2**63), 2**64, 10**40, 1r / 3, 2i].freeze
FLOATS = [0.5, -0.0, 1e308, Float::INFINITY, Float::NAN].freeze
TEXTS = [
  "", "a", "a b\nc", "é€😀", "\xFF", "\xFF".b, "\0", "%s %*d", "%9999999999d", "(", "UTF-16LE", "a-", "C*",
  "@99999999999", "é".encode("UTF-16LE"), "9" * 30
].freeze
OTHERS = [nil, true, :a, :+, (0..), (..-1), (3...-(2**63)), ("a".."e"), (0.5..2), /(?<a>.)|/].freeze
SAMPLES = [
  *(NUMBERS + FLOATS + TEXTS + OTHERS).map { |value| -> { value.dup } },
  -> { Encoding::BINARY },
  -> { [] },
  -> { [3, 1, 2] },
  -> { Array.new(3) { Saboteur.new } },
  -> { [1].then { |items| items << items } },
  -> { { a: 1, Saboteur.new => 2 } },
  -> { Set[1, Saboteur.new] },
  -> { Struct.new(:a).new(1) },
  -> { Data.define(:a).new(1) },
  -> { "é ab".match(/(?<a>a)(x)?/) },
  -> { [1, 2].each },
  -> { [1, 2].lazy },
  -> { 1.step(9, 2) },
  -> { proc { |*arguments| arguments } },
  -> { [].method(:push) },
  -> { Array.instance_method(:push) },
  -> { Class.new },
  -> { Module.new },
  -> { Object.new },
  -> { KeyError.new("a") },
  -> { Time.utc(2000) },
  -> { Random.new(1) },
  -> { Fiber.new { Fiber.yield } },
  -> { Date.new(2000, 1, 1) },
  -> { BigDecimal("1.5") },
  -> { Digest::SHA256.new },
  -> { StringIO.new(+"é a\nb") },
  -> { StringScanner.new(+"é ab") },
  -> { binding },
  -> { Saboteur.new },
  -> { Saboteur.new }
].freeze

# A class with many samples, such as String, gets several receivers.
def receivers
  modules = Object.constants.sort.map { |name| Object.const_get(name) }.grep(Module) - [Saboteur]
  instances = SAMPLES.group_by { |make| make.call.class }.flat_map do |kind, makers|
    makers.values_at(2, 3, 4, -1).compact.uniq.map { |make| ["#{kind}#", make, kind == Object] }
  end
  instances + modules.map { |owner| ["#{owner}.", -> { owner }, false] }
end

BUILTINS = receivers.flat_map do |prefix, make, inherits|
  receiver = make.call
  found = prefix.end_with?(".") ? receiver.singleton_methods : receiver.methods + receiver.private_methods
  common = Object.instance_methods + Object.private_instance_methods - receiver.class.instance_methods(false)
  found -= common unless inherits
  found.sort.map { |name| ["#{prefix}#{name}", make, name] }
end

def names = BUILTINS.map(&:first)
def sample_count = SAMPLES.size

def attempt(index, samples, has_block)
  _, make, name = BUILTINS[index]
  Saboteur.victim = make.call
  block = proc { |first| Saboteur.strike(first) } if has_block
  Saboteur.victim.__send__(name, *samples.map { |sample| SAMPLES[sample].call }, &block).inspect
end

def is_intact = [1].map(&:to_s).inspect == '["1"]'
