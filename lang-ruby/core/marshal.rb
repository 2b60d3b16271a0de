# The format itself is in `src/builtins/marshal`.
module Marshal
  MAJOR_VERSION = 4
  MINOR_VERSION = 8

  def self.load(source, filter = nil, freeze: false)
    text = Kernel.__try_str(source)
    raise TypeError, "instance of IO needed" unless text || (source.respond_to?(:getbyte) && source.respond_to?(:read))

    source.binmode if source.respond_to?(:binmode)
    __load(text || source, filter, freeze)
  end

  singleton_class.alias_method :restore, :load
  def self.__read(source, count) = source.read(count) || raise(EOFError, "end of file reached")

  def self.__has_own_methods?(singleton) = !singleton.__method_names(false, :public, :protected, :private).empty?
  def self.__default(table) = table.default_proc ? raise(TypeError, "can't dump hash with default proc") : table.default

  # The names and values, in turn, of what `object` holds besides its variables.
  def self.__contents(object)
    case object
    when Struct, Data then object.__members.zip(object.__values).flatten(1)
    when Range then [:excl, object.exclude_end?, :begin, object.begin, :end, object.end]
    when Exception then object.__marshal_contents.flatten(1)
    when Set then [:@hash, object.__table]
    when IO then raise TypeError, "instance of IO needed"
    when MatchData then raise TypeError, "can't dump MatchData"
    when Kernel
      unless object.__plain? && !(Mutex === object)
        raise TypeError, "no _dump_data is defined for class #{object.class}"
      end

      []
    else []
    end
  end

  def self.__find(path, kind)
    path = path.to_s.dup.force_encoding(Encoding::UTF_8)
    found = path.split("::").inject(Object) do |scope, name|
      is_constant = name.match?(/\A[[:upper:]][[:word:]]*\z/)
      is_there = Module === scope && is_constant && scope.const_defined?(name, scope.equal?(Object))
      is_there ? scope.const_get(name) : raise(ArgumentError, "undefined class/module #{path}")
    end
    is_right = Module === found && (kind == :either || (Class === found) == (kind == :class))
    is_right ? found : raise(ArgumentError, "#{path} does not refer to #{kind == :either ? "class/module" : kind}")
  end

  def self.__extend(object, modules) = modules.reverse_each { |mixin| mixin.__send__(:extend_object, object) }

  def self.__restore(object, name, value)
    return object.__flag_as_keywords if name == :K && Hash === object
    raise ArgumentError, "#{object.class} is not enc_capable" if %i[E encoding].include?(name)

    variable = name.start_with?("@") ? name : :"@__#{name}"
    Kernel.instance_method(:instance_variable_set).bind_call(object, variable, value)
  end

  def self.__copy_variables(text, object)
    return if text.instance_variables.empty?
    raise ArgumentError, "instance variable to #{object.class.name.downcase} \"#{object}\"" if Module === object

    text.instance_variables.each { |name| object.instance_variable_set(name, text.instance_variable_get(name)) }
  end

  def self.__user_load(kind, text)
    raise TypeError, "class #{kind} needs to have method '_load'" unless kind.respond_to?(:_load, true)

    kind.__send__(:_load, text)
  end

  def self.__user_fill(object, form)
    return object.__send__(:marshal_load, form) if object.respond_to?(:marshal_load, true)

    raise TypeError, "instance of #{object.class} needs to have method 'marshal_load'"
  end

  def self.__fill_record(record, pairs)
    raise TypeError, "class #{record.class} not a struct" unless Struct === record || Data === record
    if pairs.size != 2 * record.__members.size
      raise TypeError, "struct #{record.class} not compatible (struct size differs)"
    end

    record.__members.each_with_index do |member, position|
      name = pairs[2 * position]
      raise TypeError, "struct #{record.class} not compatible (:#{name} for :#{member})" if member != name

      record.__set_variable(record.__slots[position], pairs[(2 * position) + 1])
    end
  end

  def self.__fill(object, pairs)
    contents = pairs.each_slice(2).to_h
    case object
    when IO then raise ArgumentError, "dump format error"
    when Exception
      object.__with_message(contents.delete(:mesg)).__with_cause(contents.delete(:cause))
      object.set_backtrace(contents.delete(:bt))
    when Set then object.__set_variable(:@__table, contents.delete(:@hash) || {})
    when Range then bounds = %i[begin end excl].map { |name| contents.delete(name) }
    end
    contents.each { |name, value| __restore(object, name, value) }
    Range.instance_method(:initialize).bind_call(object, *bounds) if bounds
  end

  module_function

  def dump(object, *destination)
    depth = Integer === destination.last ? destination.pop : -1
    return Marshal.__dump(object, depth) if destination.empty?

    io = destination[0]
    Kernel.raise TypeError, "instance of IO needed" unless io.respond_to?(:write)
    io.binmode if io.respond_to?(:binmode)
    io.write(Marshal.__dump(object, depth))
    io
  end
end
