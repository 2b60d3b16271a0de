class Set
  def self.[](*items) = new(items)

  def initialize(items = nil)
    @__table = {}
    return unless items

    block_given? ? __each_of(items) { |item| add(yield(item)) } : __add_all(items)
  end

  def __add_all(items)
    __check_frozen
    if Array === items && instance_of?(Set) then items.__add_as_keys(@__table)
    elsif Set === items then @__table.__add_all(items.__table)
    else __each_of(items) { |item| add(item) }
    end
  end

  # Takes `table` for its own.
  def __holding(table)
    @__table = table
    self
  end

  def initialize_copy(original)
    @__table = original.__table.dup
  end

  def __table = @__table

  def __each_of(items, &)
    raise ArgumentError, "value must be enumerable" unless items.respond_to?(:each_entry) || items.respond_to?(:each)

    items.respond_to?(:each_entry) ? items.each_entry(&) : items.each(&)
  end

  def add(item)
    __check_frozen
    @__table[item] = true
    self
  end
  alias << add

  def delete(item)
    __check_frozen
    @__table.delete(item)
    self
  end

  def each(&block)
    return __enumerator(:each) unless block

    @__table.each_key(&block)
    self
  end

  def include?(item) = @__table.key?(item)
  alias member? include?
  alias === include?
  def add?(item) = (self if size != add(item).size)
  def delete?(item) = (delete(item) if include?(item))
  def size = @__table.size
  alias length size
  def empty? = @__table.empty?
  def to_a = @__table.keys
  def first(*count) = count.empty? && instance_of?(Set) ? @__table.first&.first : super
  def to_set(&block) = block ? Set.new(self, &block) : self
  def join(separator = nil) = to_a.join(separator)
  def clear = __check_frozen || (@__table.clear && self)

  def replace(items)
    __check_frozen
    @__table.replace((Set === items ? items : __blank.merge(items)).__table)
    self
  end

  def __blank = compare_by_identity? ? Set.new.compare_by_identity : Set.new
  def merge(*others) = others.each { |items| __add_all(items) } && self
  def subtract(items) = __each_of(items) { |item| delete(item) }.then { self }
  def compare_by_identity = __check_frozen || (@__table.compare_by_identity && self)
  def compare_by_identity? = @__table.compare_by_identity?
  def |(other) = dup.merge(other)
  alias + |
  alias union |

  def -(other)
    Set === other ? __copy(false).__holding(@__table.__restricted(other.__table, false)) : dup.subtract(other)
  end
  alias difference -

  def ^(other)
    other = Set.new(other) unless Set === other
    (self - other).merge(other - self)
  end

  def &(other)
    __each_of(other) { break } unless Enumerable === other
    small, large = Set === other && other.size > size ? [self, other] : [other, self]
    if Set === small && !small.compare_by_identity?
      return self.class.allocate.__holding(small.__table.__restricted(large.__table, true))
    end

    self.class.new(small.select { |item| large.include?(item) })
  end
  alias intersection &

  def __set(other) = Set === other ? other : raise(ArgumentError, "value must be a set")
  def subset?(other) = size <= __set(other).size && @__table.__each_key_is?(other.__table, true)
  alias <= subset?
  def superset?(other) = __set(other).subset?(self)
  alias >= superset?
  def proper_subset?(other) = size < __set(other).size && subset?(other)
  alias < proper_subset?
  def proper_superset?(other) = __set(other).proper_subset?(self)
  alias > proper_superset?
  def <=>(other) = (size <=> other.size if Set === other && (subset?(other) || superset?(other)))

  def intersect?(other)
    return other.any? { |item| include?(item) } unless Set === other

    other.size < size ? other.intersect?(self) : !@__table.__each_key_is?(other.__table, false)
  end

  def disjoint?(other) = !intersect?(other)

  def ==(other)
    Set === other && compare_by_identity? == other.compare_by_identity? && size == other.size && subset?(other)
  end
  alias eql? ==
  def hash = @__table.hash
  def delete_if(&block) = block ? subtract(select(&block)) : __enumerator(:delete_if)
  def keep_if(&block) = block ? subtract(reject(&block)) : __enumerator(:keep_if)
  def select!(&block) = block ? (self if size != keep_if(&block).size) : __enumerator(:select!)
  alias filter! select!
  def reject!(&block) = block ? (self if size != delete_if(&block).size) : __enumerator(:reject!)
  def map!(&block) = block ? replace(Set.new(map(&block))) : __enumerator(:map!)
  alias collect! map!
  def flatten = self.class.new(__leaves)

  def __leaves
    leaves = __unless_recursive(:flatten, nil, nil) { flat_map { |item| Set === item ? item.__leaves : [item] } }
    leaves or raise ArgumentError, "tried to flatten recursive Set"
  end

  def flatten! = (replace(flatten) if any?(Set))
  def reset = @__table.rehash && self

  def classify(&block)
    block ? group_by(&block).transform_values { |items| self.class.new(items) } : __enumerator(:classify)
  end

  def divide(&block)
    return __enumerator(:divide) unless block
    return Set.new(classify(&block).values) unless block.arity == 2

    links = to_h { |item| [item, select { |other| !other.equal?(item) && yield(item, other) }] }
    reach = links.to_h { |item, _| [item, __reachable(item, links)] }
    Set.new(map { |item| self.class.new(reach[item].select { |other| reach[other].include?(item) }) })
  end

  def __reachable(start, links)
    found = [start]
    found.each { |item| found.concat(links[item] - found) }
  end

  def pretty_print(printer)
    printer.group(1, "#{self.class}[", "]") { printer.seplist(self) { |item| printer.pp(item) } }
  end

  def pretty_print_cycle(printer) = printer.text("#{self.class}[#{"..." unless empty?}]")

  def inspect
    head, tail = instance_of?(Set) ? %w(Set[ ]) : ["#<#{self.class}: {", "}>"]
    __unless_recursive(:inspect, nil, "#{head}...#{tail}") { "#{head}#{map(&:inspect).join(", ")}#{tail}" }
  end
  alias to_s inspect
end
