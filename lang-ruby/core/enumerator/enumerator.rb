# An Enumerator calls a method of a receiver, which is a Generator if it was made from a block.
class Enumerator
  def self.produce(initial = (is_bare = true; nil), size: Float::INFINITY)
    raise ArgumentError, "no block given" unless block_given?

    new(size) do |out|
      loop do
        value = is_bare ? yield(nil) : initial
        while true
          out << value
          value = yield value
        end
      end
    end
  end

  def self.product(*sources, **options, &block)
    raise ArgumentError, "unknown keywords: #{options.keys.map(&:inspect).join(", ")}" unless options.empty?

    block ? Product.new(*sources).each(&block) && nil : Product.new(*sources)
  end

  def initialize(size = nil, &generator)
    raise ArgumentError, "no block given" unless generator

    size = Kernel.__to_int(size) unless size.nil? || size == Float::INFINITY || size.respond_to?(:call)
    __over(Generator.new(&generator), :each, [], {}, size)
  end

  def initialize_copy(original)
    raise TypeError, "can't copy execution context" if @__fiber

    super
  end

  def __over(receiver, name, args, options, size)
    @__receiver = receiver
    @__name = name
    @__args = args
    @__options = options
    @__size = size
    self
  end

  def each(*extra, &block)
    raise ArgumentError, "uninitialized enumerator" unless @__name
    return @__receiver.__send__(@__name, *@__args, *extra, **@__options, &block) if block

    extra.empty? ? self : dup.__over(@__receiver, @__name, @__args + extra, @__options, nil)
  end

  def size = @__size.respond_to?(:call) ? @__size.call(*@__args, **@__options) : @__size

  def with_index(offset = 0)
    return __enumerator(:with_index, offset) unless block_given?

    index = Kernel.__to_int(offset || 0) - 1
    each { |item| yield item, index += 1 }
  end

  def each_with_index(&block) = block ? with_index(0, &block) : __enumerator(:each_with_index)

  def each_with_object(memo)
    return __enumerator(:each_with_object, memo) unless block_given?

    each { |item| yield item, memo }
    memo
  end
  alias with_object each_with_object

  def +(other) = Chain.new(self, other)
  def next = __item(next_values)
  def peek = __item(peek_values)
  def peek_values = __ahead.dup

  def next_values
    values = __ahead
    @__ahead = nil
    values
  end

  def __ahead
    __check_frozen
    @__ahead ||= __advance unless @__finished
    return @__ahead if @__ahead

    stop = StopIteration.new("iteration reached an end")
    stop.__set_variable(:@__result, @__result)
    raise stop
  end

  def __advance
    @__fiber = nil unless @__fiber.nil? || Fiber.__waiting?(@__fiber.__stack) || @__fiber.alive?
    @__fiber ||= Fiber.new do
      @__result = each do |*values|
        Fiber.yield(values)
        feed, @__feed = @__feed, nil
        feed&.first
      end
      @__finished = true
      nil
    end
    @__fiber.resume
  end

  def feed(value)
    raise TypeError, "feed value already set" if @__feed

    @__feed = [value]
    nil
  end

  def __next_or_nil
    self.next
  rescue StopIteration
    nil
  end

  def rewind
    @__receiver.rewind if Kernel.__responds?(@__receiver, :rewind)
    @__fiber = @__ahead = @__finished = @__feed = nil
    self
  end

  def inspect
    return "#<#{self.class}: uninitialized>" unless @__name

    __unless_recursive(:inspect, nil, "#<#{self.class}: ...>") do
      "#<#{self.class}: #{@__receiver.inspect}:#{@__name}#{__shown_arguments(@__args, @__options)}>"
    end
  end

  def __shown_arguments(args, options = {})
    shown = args.map(&:inspect) + options.map { |name, value| "#{Hash.__label(name)} #{value.inspect}" }
    "(#{shown.join(", ")})" unless shown.empty?
  end
end

class Enumerator::Generator
  def initialize(&block)
    @__block = block or raise LocalJumpError, "no block given"
    self
  end

  def each(*args, &block) = @__block.call(Enumerator::Yielder.new(&block), *args)
end

class Enumerator::Yielder
  def initialize(&block)
    @__block = block or raise LocalJumpError, "no block given"
    self
  end

  def yield(*values) = @__block.call(*values)
  def to_proc = method(:yield).to_proc

  def <<(value)
    @__block.call(value)
    self
  end
end
