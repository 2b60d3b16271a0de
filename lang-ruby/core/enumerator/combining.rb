class Enumerator::Chain
  def initialize(*sources)
    @__sources = sources
    @__started = 0
    self
  end

  def each(*args, &block)
    return args.empty? ? self : to_enum(:each, *args) unless block

    @__sources.each_with_index do |source, index|
      @__started = index + 1
      source.each(*args, &block)
    end
    self
  end

  def size
    @__sources.sum do |source|
      size = source.size if source.respond_to?(:size)
      Integer === size ? size : (return size)
    end
  end

  def rewind
    @__sources.first(@__started).reverse_each { |source| source.rewind if source.respond_to?(:rewind) }
    @__started = 0
    super
  end

  def inspect = "#<#{self.class}: #{@__sources ? @__sources.inspect : "uninitialized"}>"
end

class Enumerator::Product
  def initialize(*sources, **options)
    raise ArgumentError, "unknown keywords: #{options.keys.map(&:inspect).join(", ")}" unless options.empty?

    @__sources = sources
    self
  end

  def initialize_copy(original)
    return self if equal?(original)

    super
    @__sources = original.__variable(:@__sources) or raise ArgumentError, "uninitialized product"
    self
  end

  def each(&block)
    __extend([], &block) if block
    self
  end

  def __extend(row, &block)
    return yield row if row.size == @__sources.size

    @__sources[row.size].each_entry { |item| __extend([*row, item], &block) }
  end

  def size
    sizes = @__sources.map { |source| source.size if source.respond_to?(:size) }
    sizes.include?(0) ? 0 : (sizes.inject(1, :*) if sizes.all? { |size| Integer === size || Float === size })
  end

  def rewind
    @__sources.each { |source| source.rewind if source.respond_to?(:rewind) }
    super
  end

  def inspect
    return "#<#{self.class}: uninitialized>" unless @__sources

    __unless_recursive(:inspect, nil, "#<#{self.class}: ...>") { "#<#{self.class}: #{@__sources.inspect}>" }
  end
end
