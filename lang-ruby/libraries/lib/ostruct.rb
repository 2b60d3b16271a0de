class OpenStruct
  def initialize(fields = nil)
    @table = {}
    fields&.each_pair { |name, value| self[name] = value }
  end

  def initialize_copy(original)
    @table = original.to_h
  end

  def [](name) = @table[name.to_sym]

  def []=(name, value)
    name = name.to_sym
    # A field hides any method of the same name.
    define_singleton_method(name) { @table[name] } if !@table.key?(name) && respond_to?(name, true)
    @table[name] = value
  end

  def method_missing(name, *args)
    return self[name[0...-1]] = args[0] if name.end_with?("=") && args.size == 1

    args.empty? ? @table[name] : super
  end

  def respond_to_missing?(name, _includes_private) = @table&.key?(name.to_s.chomp("=").to_sym) || false
  def dig(name, *rest) = @table.dig(name.to_sym, *rest)
  def each_pair(&block) = block ? @table.each_pair(&block) && self : @table.each_pair
  def to_h(&) = @table.dup.to_h(&)
  def delete_field(name) = @table.delete(name.to_sym) { raise NameError.new("no field '#{name}' in #{inspect}", name) }
  def freeze = @table.freeze.then { super }
  def ==(other) = other.is_a?(OpenStruct) && @table == other.to_h
  def eql?(other) = other.is_a?(OpenStruct) && @table.eql?(other.to_h)
  def hash = @table.hash

  def inspect
    __unless_recursive(:inspect, nil, "#<#{self.class} ...>") do
      "#<#{self.class}#{@table.map { |name, value| " #{name}=#{value.inspect}" }.join(",")}>"
    end
  end
  alias to_s inspect
end
