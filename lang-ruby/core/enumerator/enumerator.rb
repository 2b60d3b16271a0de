class Enumerator
  def self.produce(*initial, size: Float::INFINITY)
    raise ArgumentError, "no block given" unless block_given?

    new(size) do |out|
      value = initial.empty? ? yield : initial[0]
      loop do
        out << value
        value = yield value
      end
    end
  end

  def self.product(first, *others, &) = first.to_a.product(*others.map(&:to_a)).each(&)

  def initialize(size = nil, &generator)
    raise ArgumentError, "no block given" unless generator

    @__generator = generator
    @__size = size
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
    return extra.empty? ? self : to_enum(:each, *extra) unless block
    return @__generator.call(Yielder.new(&block), *extra) if @__generator

    @__receiver.__send__(@__name, *@__args, *extra, **@__options, &block)
  end

  def size
    return @__size unless @__size.respond_to?(:call)

    @__generator ? @__size.call : @__receiver.instance_exec(*@__args, &@__size)
  end

  def with_index(offset = 0)
    return __enumerator(:with_index, offset) unless block_given?

    index = Kernel.__to_int(offset || 0) - 1
    each { |item| yield item, index += 1 }
  end

  def each_with_index(&) = with_index(0, &)
  def with_object(...) = each_with_object(...)
  def +(other) = chain(other)
  def next = __unpacked(next_values)
  def peek = __unpacked(peek_values)
  def __unpacked(values) = values.size > 1 ? values : values[0]
  def next_values = peek_values.tap { @__ahead = nil }

  def peek_values
    @__ahead ||= __advance unless @__finished
    return @__ahead.dup if @__ahead

    stop = StopIteration.new("iteration reached an end")
    stop.instance_variable_set(:@__result, @__result)
    raise stop
  end

  def __advance
    @__fiber = nil unless @__fiber&.alive?
    @__fiber ||= Fiber.new do
      @__result = each { |*values| Fiber.yield(values) }
      @__finished = true
      nil
    end
    @__fiber.resume
  end

  def __next_or_nil
    self.next
  rescue StopIteration
    nil
  end

  def rewind
    @__fiber = @__ahead = @__finished = nil
    self
  end

  def inspect
    return "#<#{self.class}: #<Enumerator::Generator>:each>" if @__generator

    arguments = "(#{@__args.map(&:inspect).join(", ")})" unless @__args.empty?
    "#<#{self.class}: #{@__receiver.inspect}:#{@__name}#{arguments}>"
  end
end

class Enumerator::Yielder
  def initialize(&block)
    @__block = block
  end

  def yield(*values) = @__block.call(*values)
  def to_proc = proc { |*values| @__block.call(*values) }

  def <<(value)
    @__block.call(value)
    self
  end
end

class Enumerator::ArithmeticSequence
  def initialize(first, last, stride, excludes_end, description)
    @__first = first
    @__last = last
    @__stride = stride
    @__excludes_end = excludes_end
    @__description = description
  end

  def begin = @__first
  def end = @__last
  def step = @__stride
  def exclude_end? = @__excludes_end
  def size = @__first.__step_count(@__last, @__stride, @__excludes_end)
  def __parts = [@__first, @__last, @__stride, @__excludes_end]
  def ==(other) = Enumerator::ArithmeticSequence === other && __parts == other.__parts
  def hash = __parts.hash
  def last(...) = to_a.last(...)
  def inspect = @__description
  alias to_s inspect

  def each(&block)
    @__first.__step(@__last, @__stride, @__excludes_end, &block) if block
    self
  end
end
