module GC
  def self.start(**) = Kernel.__collect_garbage
  def self.count = ObjectSpace.__collections

  def self.stat(key = nil)
    Symbol === key ? stat.fetch(key) { raise ArgumentError, "unknown key: #{key}" } : { count: }
  end

  def self.stress = false

  # A script cannot turn the collector off, since the host's memory limit rests on it.
  def self.disable = false
  def self.enable = false

  def garbage_collect(**) = GC.start
end

module ObjectSpace
  def self.garbage_collect(**) = GC.start

  # Only classes can be listed, since each is known to its superclass.
  def self.each_object(kind = nil, &block)
    raise NotImplementedError, "dlr can list only the classes in its heap" unless Class === kind && kind <= Class
    return to_enum(:each_object, kind) unless block

    classes = [BasicObject]
    classes.each { |known| classes.concat(known.subclasses) }.grep(kind).each(&block).size
  end

  def self.define_finalizer(object, callable = nil, &block)
    callable ||= block
    raise ArgumentError, "wrong type argument #{callable.class} (should be callable)" unless callable.respond_to?(:call)

    object.__check_frozen
    finalizers = (($__finalizers ||= {})[object.__id__] ||= [])
    __on_unreachable(object, __finalizer(object.__id__)) if finalizers.empty?
    finalizers << callable
    [0, callable]
  end

  # Made apart from the object, so that it does not keep that alive.
  def self.__finalizer(id) = -> { $__finalizers.delete(id)&.each { |callable| callable.call(id) } }

  def self.undefine_finalizer(object)
    object.__check_frozen
    $__finalizers&.delete(object.__id__)
    object
  end
end

class ObjectSpace::WeakMap
  def __entries = (@__entries ||= {})

  def __pair(entry)
    entry&.flat_map { |reference| ObjectSpace.__target(reference) }&.then { |pair| pair if pair.size == 2 }
  end

  def __prune
    __entries.select! { |_, entry| __pair(entry) }
    @__room = (2 * __entries.size) + 16
    __entries
  end

  def __pairs = __prune.values.filter_map { |entry| __pair(entry) }

  def [](key) = __pair(__entries[key.__id__])&.last

  def []=(key, value)
    __prune if __entries.size >= (@__room || 0)
    __entries[key.__id__] = [ObjectSpace.__weak(key), ObjectSpace.__weak(value)]
  end

  def key?(key) = !__pair(__entries[key.__id__]).nil?
  alias include? key?
  alias member? key?
  def delete(key) = __pair(__entries.delete(key.__id__))&.last
  def keys = __pairs.map(&:first)
  def values = __pairs.map(&:last)
  def size = __pairs.size
  alias length size
  def each(&) = __pairs.each(&) && self
  alias each_pair each
  def each_key(&) = keys.each(&) && self
  def each_value(&) = values.each(&) && self
end
