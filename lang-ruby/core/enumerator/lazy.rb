class Enumerator::Lazy
  def self.__from(source)
    size = proc { source.size if source.respond_to?(:size) }
    allocate.__over(source, :each, [], {}, size).__describe(source, nil, nil)
  end

  def initialize(source, size = nil)
    raise ArgumentError, "tried to call lazy new without a block" unless block_given?

    @__source = source
    super(size) { |out, *args| source.each(*args) { |*values| yield out, *values } }
  end

  # The lazy enumerator for the call `name`, which the block fills afresh for each iteration.
  def __stage(name, *args, size: nil, &block)
    stage = Enumerator::Lazy.allocate.__over(Enumerator::Generator.new(&block), :each, [], {}, size)
    stage.__describe(self, name, args)
  end

  def __describe(source, name, args)
    @__source = source
    @__call = name
    @__call_args = args
    self
  end

  def __check_block(name, block) = block || raise(ArgumentError, "tried to call lazy #{name} without a block")
  def inspect = "#<Enumerator::Lazy: #{@__name ? @__source.inspect : "uninitialized"}#{__shown_call}>"
  def __shown_call = (":#{@__call}#{__shown_arguments(@__call_args)}" if @__call)
  def lazy = self
  def force(*args) = to_a(*args)
  def eager = Enumerator.allocate.__over(self, :each, [], {}, size)
  def first(...) = eager.first(...)
  def slice_when(...) = super.lazy
  def slice_before(...) = super.lazy
  def slice_after(...) = super.lazy
  def chunk_while(...) = super.lazy
  def chunk(&block) = block ? super.lazy : to_enum(:chunk) { size }
  def chain(...) = super.lazy
  def +(other) = super.lazy

  def to_enum(name = :each, *args, **options, &size)
    receiver = Enumerator::Lazy.method_defined?(name, false) && Enumerator.method_defined?(name) ? eager : self
    lazy = Enumerator::Lazy.allocate.__over(receiver, name, args, options, size)
    lazy.__describe(self, name, args)
  end
  alias enum_for to_enum

  def map(&block)
    __check_block(:map, block)
    __stage(:map, size:) { |out, *args| each(*args) { |*values| out << yield(*values) } }
  end
  alias collect map

  def select(&block)
    __check_block(:select, block)
    __stage(:select) { |out, *args| each(*args) { |item| out << item if yield item } }
  end
  alias filter select
  alias find_all select

  def reject(&block)
    __check_block(:reject, block)
    __stage(:reject) { |out, *args| each(*args) { |item| out << item unless yield item } }
  end

  def filter_map(&block)
    __check_block(:filter_map, block)
    __stage(:filter_map) { |out, *args| each(*args) { |*values| (result = yield(*values)) && (out << result) } }
  end

  def compact = __stage(:compact) { |out, *args| each(*args) { |item| out << item unless nil.equal?(item) } }

  def grep(pattern)
    __stage(:grep, pattern) do |out, *args|
      each(*args) { |item| out << (block_given? ? yield(item) : item) if pattern === item }
    end
  end

  def grep_v(pattern)
    __stage(:grep_v, pattern) do |out, *args|
      each(*args) { |item| out << (block_given? ? yield(item) : item) unless pattern === item }
    end
  end

  def flat_map(&block)
    __check_block(:flat_map, block)
    __stage(:flat_map) do |out, *args|
      each(*args) do |*values|
        result = yield(*values)
        parts = result.respond_to?(:force) && result.respond_to?(:each) ? result : Kernel.__try_ary(result)
        parts ? parts.each { |part| out << part } : out << result
      end
    end
  end
  alias collect_concat flat_map

  def take(count)
    count = __checked_count(count, "take")
    __stage(:take, count, size: size && [size, count].min) do |out, *args|
      left = count
      next if left == 0

      each(*args) do |*values|
        out << __item(values)
        break if (left -= 1) == 0
      end
    end
  end

  def take_while(&block)
    __check_block(:take_while, block)
    __stage(:take_while) { |out, *args| each(*args) { |*values| yield(*values) ? out << __item(values) : break } }
  end

  def drop(count)
    count = __checked_count(count, "drop")
    __stage(:drop, count, size: size && [size - count, 0].max) do |out, *args|
      left = count
      each(*args) { |*values| out << __item(values) if (left -= 1) < 0 }
    end
  end

  def drop_while(&block)
    __check_block(:drop_while, block)
    __stage(:drop_while) do |out, *args|
      is_dropping = true
      each(*args) { |*values| out << __item(values) unless is_dropping &&= yield(*values) }
    end
  end

  def zip(*others, &block)
    return super if block

    others = others.map { |other| Kernel.__try_ary(other) || (__zipped(other) && other) }
    __stage(:zip, *others, size:) { |out, *args| eager.each(*args).zip(*others) { |row| out << row } }
  end

  def uniq
    __stage(:uniq) do |out, *args|
      seen = Set.new
      each(*args) { |item| out << item if seen.add?(block_given? ? yield(item) : item) }
    end
  end

  def with_index(offset = 0)
    __stage(:with_index, offset, size:) do |out, *args|
      index = Kernel.__to_int(offset || 0) - 1
      each(*args) do |item|
        index += 1
        yield item, index if block_given?
        out << (block_given? ? item : [item, index])
      end
    end
  end

  def each_with_index(*, &) = with_index(0, &)
end
