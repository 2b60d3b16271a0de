class Random
  def self.__shared = ($__random ||= Random.allocate.__seed(new_seed))
  def self.rand(*limit) = __shared.__rand(*limit)
  def self.random_number(limit = 0) = limit == 0 ? rand : rand(limit)
  def self.bytes(count) = __shared.bytes(count)
  def self.seed = __shared.seed
  def self.srand(seed = new_seed) = __shared.seed.tap { __shared.__seed(seed) }

  def initialize(seed = Random.new_seed) = __seed(seed)
  def seed = @__seed

  def __seed(seed)
    @__seed = Kernel.__to_int(seed)
    @__generator = Random.__generator(@__seed.abs.digits(1 << 32))
    self
  end

  def rand(limit = 1.0)
    result = case limit
             when Float then __fraction * limit if limit > 0
             when Range then __within(limit)
             when Numeric then __up_to(limit.to_i - 1) if limit >= 1
             end
    result or raise ArgumentError, "invalid argument - #{limit.nil? ? "" : limit.inspect}"
  end
  alias __rand rand
  alias random_number rand

  def bytes(count)
    words = Array.new(count.ceildiv(4)) { __word }
    count.times.with_object("".b) { |index, result| result << ((words[index / 4] >> (index % 4 * 8)) & 255) }
  end

  def __word = Random.__next_word(@__generator)
  def __fraction = (((__word >> 5) << 26) | (__word >> 6)) / 9_007_199_254_740_992.0

  def __within(range)
    return if range.__empty?

    range.begin + (range.__integers? ? __up_to(range.size - 1) : __fraction * (range.end - range.begin))
  end

  def __up_to(most)
    mask = (1 << most.bit_length) - 1
    value = 0
    shift = top = (most.bit_length - 1) / 32 * 32
    while shift >= 0
      value |= (__word << shift) & mask
      value, shift = value > most ? [0, top] : [value, shift - 32]
    end
    value
  end
end
