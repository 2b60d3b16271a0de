class Random
  def self.__shared = $__random ||= Random.new
  def self.__twister_of(source) = Random.equal?(source) ? __shared.__twister : (source.__twister if Random === source)
  def self.rand(*limit) = __shared.__rand(*limit)
  def self.random_number(...) = __shared.random_number(...)
  def self.bytes(count) = __shared.bytes(count)
  def self.seed = __shared.seed
  def self.srand(seed = new_seed) = __shared.seed.tap { __shared.__seed(seed) }

  def initialize(seed = Random.new_seed) = __seed(seed)
  def initialize_copy(original) = marshal_load(original.__send__(:marshal_dump))
  def seed = @__seed
  def __twister = (@__twister if __lookup_class.equal?(Random))
  def bytes(count) = Random.__bytes(@__twister, count)
  def ==(other) = other.instance_of?(self.class) && marshal_dump == other.__send__(:marshal_dump)

  def __seed(seed)
    @__seed = Kernel.__to_int(seed)
    @__twister = Random.__twister(@__seed)
  end

  def rand(limit = (is_plain = true; nil))
    return Random.__fraction(@__twister) if is_plain

    __below(limit) or raise ArgumentError, "invalid argument - #{limit}".rstrip
  end
  alias __rand rand

  def __fraction(may_be_one) = Random.__fraction(@__twister, may_be_one)
  def __at_most(limit) = Random.__at_most(@__twister, limit)

  private

  def state = Random.__state(@__twister)[0]
  def left = 625 - Random.__state(@__twister)[1]
  def marshal_dump = [state, left, seed]

  def marshal_load((state, left, seed))
    @__twister = Random.__restore(state, 625 - left)
    @__seed = seed
    self
  end
end

# What follows from `bytes`.
module Random::Formatter
  def random_number(limit = nil) = (limit && __below(limit)) || __fraction(false)
  alias rand random_number

  def __fraction(_may_be_one) = Math.ldexp(bytes(8).unpack1("Q") >> 11, -53)

  def __at_most(limit)
    size = limit.bit_length.ceildiv(8)
    nil while (number = bytes(size).unpack1("H*").to_i(16) & ((1 << limit.bit_length) - 1)) > limit
    number
  end

  # Nil if there is no number below `limit`.
  def __below(limit)
    case limit
    when Integer then __at_most(limit - 1) if limit > 0
    when Float then __fraction(false) * __finite(limit) if limit > 0
    when Range then __within(limit)
    when nil then nil
    else __below(Kernel.__to_int(limit))
    end
  end

  def __finite(number) = number.finite? ? number : raise(Errno::EDOM)

  def __within(range)
    if Integer === range.begin && Integer === range.end
      last = range.end - range.begin - (range.exclude_end? ? 1 : 0)
      return (range.begin + __at_most(last) if last >= 0)
    end
    raise Errno::EDOM if range.begin.nil? || range.end.nil?
    raise ArgumentError, "invalid argument - #{range}" unless range.end.respond_to?(:-)

    width = range.end - range.begin
    if !(Float === width) && width.respond_to?(:to_int)
      last = width.to_int - (range.exclude_end? ? 1 : 0)
      range.begin + __at_most(last) if last >= 0
    elsif width.to_f > 0 || (width.to_f == 0 && !range.exclude_end?)
      range.begin + (__fraction(!range.exclude_end?) * __finite(width.to_f))
    end
  end
end
