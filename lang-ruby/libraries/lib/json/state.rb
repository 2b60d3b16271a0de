# The settings of a generator. `src/json/generating.rs` reads its variables.
class JSON::State
  DEFAULTS = {
    indent: "", space: "", space_before: "", object_nl: "", array_nl: "", max_nesting: 100, depth: 0, allow_nan: false,
    ascii_only: false, script_safe: false, strict: false
  }.freeze
  VARIABLES = DEFAULTS.to_h { |name, _| [name, :"@#{name}"] }.freeze
  private_constant :DEFAULTS, :VARIABLES

  attr_accessor(*DEFAULTS.keys)
  alias allow_nan? allow_nan
  alias ascii_only? ascii_only
  alias script_safe? script_safe
  alias strict? strict

  def self.from_state(options) = self === options ? options : new(Hash === options ? options : nil)

  def initialize(options = nil)
    @indent = @space = @space_before = @object_nl = @array_nl = "".freeze
    @max_nesting = 100
    @depth = 0
    @allow_nan = @ascii_only = @script_safe = @strict = false
    configure(options) if options
  end

  def configure(options)
    options.to_h.each { |name, value| self[name == :escape_slash ? :script_safe : name] = value }
    @max_nesting ||= 0
    self
  end
  alias merge configure

  def [](name) = instance_variable_get(:"@#{name}")

  def []=(name, value)
    instance_variable_set(VARIABLES[name] || :"@#{name}", value)
  end

  def to_h = DEFAULTS.to_h { |name, _| [name, self[name]] }
  alias to_hash to_h

  # Takes the settings of `JSON.dump`.
  def __unbounded
    @max_nesting = 0
    @allow_nan = true
    self
  end

  def check_circular? = @max_nesting != 0
  def generate(object) = JSON.__generate(object, self, false)

  private

  def __fail_nesting(depth)
    advice = "Did you try to serialize objects with circular references?"
    raise JSON::NestingError, "nesting of #{depth - 1} is too deep. #{advice}"
  end

  def __as_utf8(text)
    converted = text.encoding == Encoding::BINARY ? text.dup.force_encoding("UTF-8") : text.encode("UTF-8")
    raise JSON::GeneratorError.new("source sequence is illegal/malformed utf-8", text) unless converted.valid_encoding?

    converted
  rescue EncodingError => e
    raise JSON::GeneratorError.new(e.message, text)
  end

  # The text of whatever the native generator does not know.
  def __other(value, depth)
    return __float(value) if Float === value
    return value.to_s if Integer === value
    if @strict && !(Symbol === value || JSON::Fragment === value)
      raise JSON::GeneratorError.new("#{value.inspect} not allowed in JSON", value)
    end

    nested = dup
    nested.depth = depth
    if Kernel.__class_of(value).method_defined?(:to_json) && !DLR.__foreign?(value)
      return Kernel.__to_str(value.to_json(nested))
    end

    nested.generate(Kernel.__try_hash(value) || Kernel.__try_ary(value) || value.to_s)
  end

  def __float(number)
    raise JSON::GeneratorError.new("#{number} not allowed in JSON", number) unless number.finite? || @allow_nan

    digits, exponent = number.to_s.split("e")
    return digits unless exponent

    digits = digits.delete_suffix(".0")
    return "#{digits}e#{format("%+d", exponent.to_i)}" unless exponent.to_i.between?(-9, -1)

    "#{"-" if number < 0}0.#{"0" * (-exponent.to_i - 1)}#{digits.delete("-.")}"
  end
end
