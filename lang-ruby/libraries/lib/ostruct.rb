class OpenStruct
  VERSION = "0.6.3".freeze

  def initialize(fields = nil)
    @table = {}
    fields&.each_pair { |name, value| self[name] = value }
  end

  def initialize_dup(original)
    @table = {}
    original.each_pair { |name, value| self[name] = value }
  end

  def initialize_clone(original, **)
    @table = original.to_h
  end

  alias __frozen? frozen?

  def [](name) = @table[name.to_sym]

  def []=(name, value)
    raise FrozenError.new("can't modify frozen #{__class}: #{inspect}", receiver: self) if __frozen?

    name = name.to_sym
    __expose(name) unless @table.key?(name)
    @table[name] = value
  end

  def method_missing(name, *args)
    return @table[name] if args.empty? && @table.key?(name)

    is_writer = name.end_with?("=")
    raise ArgumentError, "wrong number of arguments (given #{args.size}, expected 1)" if is_writer && args.size != 1
    return self[name.name.chop] = args[0] if is_writer
    if @table.key?(name) && !args.empty?
      raise ArgumentError, "wrong number of arguments (given #{args.size}, expected 0)"
    end

    args.empty? ? @table[name] : super
  end

  def respond_to_missing?(name, _includes_private) = @table&.key?(name.to_s.chomp("=").to_sym) || false
  def dig(name, *rest) = @table.dig(name.to_sym, *rest)
  def each_pair(&block) = block ? @table.each_pair(&block) && self : @table.each_pair
  def to_h(&) = @table.dup.to_h(&)
  def ==(other) = OpenStruct === other && @table == other.to_h
  def eql?(other) = OpenStruct === other && @table.eql?(other.to_h)
  def hash = @table.hash
  def marshal_dump = @table
  def marshal_load(table) = initialize(table)

  def delete_field(name)
    name = name.to_sym
    singleton_class.remove_method(name) if singleton_methods(false).include?(name)
    @table.delete(name) { block_given? ? yield : raise(NameError.new("no field '#{name}' in #{inspect}", name)) }
  end

  def freeze
    @table.freeze
    super
  end

  def inspect
    __unless_recursive(:inspect, nil, "#<#{__class} ...>") do
      "#<#{__class}#{@table.map { |name, value| " #{name}=#{value.inspect}" }.join(",")}>"
    end
  end
  alias to_s inspect

  private

  # A field hides a method that every object has, but not one that a subclass has defined.
  def __expose(name)
    is_inherited = Object.method_defined?(name) || Object.private_method_defined?(name)
    define_singleton_method(name) { @table[name] } if is_inherited && Object <= __class.instance_method(name).owner
  end
end
