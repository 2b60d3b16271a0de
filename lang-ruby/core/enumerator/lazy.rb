class Enumerator::Lazy
  def self.__from(source)
    new(source, -> { source.size if source.respond_to?(:size) }) { |out, *values| out.yield(*values) }
  end

  def initialize(source, size = nil)
    @__source = source
    super(size) { |out| source.each { |*values| yield out, *values } }
  end

  # A lazy enumerator that the block fills, afresh for each iteration.
  def __stage(size = nil, &) = Enumerator.new(size, &).lazy

  def lazy = self
  def force = to_a
  def eager = Enumerator.allocate.__over(self, :each, [], {}, size)
  def inspect = "#<Enumerator::Lazy: #{@__source.inspect}>"
  def __require_block(name, block) = block || raise(ArgumentError, "tried to call lazy #{name} without a block")
  def map(&block) = __require_block(:map, block) && __stage(size) { |out| each { |*values| out << yield(*values) } }
  alias collect map
  def select(&block) = __require_block(:select, block) && __stage { |out| each { |item| out << item if yield item } }
  alias filter select
  alias find_all select
  def reject = select { |item| !yield(item) }
  def filter_map(&) = map(&).select(&:itself)
  def compact = reject(&:nil?)
  def grep(pattern, &block) = select { |item| pattern === item }.then { |kept| block ? kept.map(&block) : kept }
  def grep_v(pattern, &block) = reject { |item| pattern === item }.then { |kept| block ? kept.map(&block) : kept }
  def take_while = __stage { |out| each { |*values| yield(*values) ? out << __item(values) : break } }
  def drop(count) = __stage { |out| eager.each_with_index { |item, index| out << item if index >= count } }
  def zip(*others) = __stage(size) { |out| eager.zip(*others) { |row| out << row } }
  def first(...) = eager.first(...)
  def slice_when(&) = super.lazy
  def slice_before(...) = super.lazy
  def chunk(&) = super.lazy
  def to_enum(...) = Enumerator::Lazy.__from(eager.to_enum(...))

  def flat_map
    __stage do |out|
      each do |*values|
        result = yield(*values)
        Array === result || Enumerator::Lazy === result ? result.each { |part| out << part } : out << result
      end
    end
  end
  alias collect_concat flat_map

  def take(count)
    count = __checked_count(count, "take")
    __stage(size && [size, count].min) do |out|
      left = count
      each { |item| break if (out << item) && (left -= 1) == 0 } if left > 0
    end
  end

  def drop_while
    __stage do |out|
      is_dropping = true
      each { |item| out << item unless is_dropping &&= yield(item) }
    end
  end

  def uniq
    __stage do |out|
      seen = Set.new
      each { |item| out << item if seen.add?(block_given? ? yield(item) : item) }
    end
  end

  def with_index(offset = 0)
    __stage(size) do |out|
      eager.with_index(offset) do |item, index|
        yield item, index if block_given?
        out << (block_given? ? item : [item, index])
      end
    end
  end
end
