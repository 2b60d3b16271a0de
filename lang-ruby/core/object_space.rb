module ObjectSpace
  def self.garbage_collect(**) = GC.start
  def self.each_object(*) = raise(NotImplementedError, "dlr cannot list the objects in its heap")

  def self.define_finalizer(object, callable = nil, &block)
    callable ||= block
    raise ArgumentError, "wrong type argument #{callable.class} (should be callable)" unless callable.respond_to?(:call)

    object.__check_frozen
    __on_unreachable(object, __finalizer(callable, object.__id__))
    [0, callable]
  end

  # Made apart from the object, so that it does not keep that alive.
  def self.__finalizer(callable, id) = -> { callable.call(id) }
end

class ObjectSpace::WeakMap
  def __entries = (@__entries ||= {})

  def __pair(entry)
    entry&.flat_map { |reference| ObjectSpace.__target(reference) }&.then { |pair| pair if pair.size == 2 }
  end

  def __pairs
    __entries.select! { |_, entry| __pair(entry) }.then { __entries.values.filter_map { |entry| __pair(entry) } }
  end

  def [](key) = __pair(__entries[key.__id__])&.last

  def []=(key, value)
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
end
