# The global variables that are more than a value. `src/binders/variables.rs` lists them.
module Kernel
  PREDEFINED_GLOBALS_ = %i[
    $! $" $$ $& $' $* $+ $, $. $/ $0 $1 $2 $3 $4 $5 $6 $7 $8 $9
    $: $; $< $= $> $? $@ $\\ $_ $` $~ $-0 $-a $-d $-F $-I $-l
    $-p $-v $-w $-W $DEBUG $FILENAME $LOADED_FEATURES $LOAD_PATH $PROGRAM_NAME $VERBOSE $stderr $stdin $stdout
  ].freeze

  module_function

  def global_variables = PREDEFINED_GLOBALS_ | Kernel.__global_variables

  def __computed_global(name)
    case name
    when :$$ then Process.pid
    when :$? then Process.last_status
    when :$FILENAME then ARGF.filename
    else [nil, false, true].index($VERBOSE)
    end
  end

  # What to store when `value` is assigned to the global `name`, which the script calls `spelling`.
  def __checked_global(name, spelling, value)
    case name
    when :$VERBOSE then value && true
    when :$DEBUG then value
    when :$. then Kernel.__to_int(value)
    when :$0 then Kernel.__to_str(value).dup
    when :$= then Kernel.__warn_deprecated("variable $= is no longer effective; ignored") || false
    when :$stdout, :$stderr
      unless Kernel.__responds?(value, :write)
        Kernel.raise TypeError, "#{spelling} must have write method, #{value.class} given"
      end

      value
    else Kernel.__checked_separator(name, spelling, value)
    end
  end

  def __checked_separator(name, spelling, value)
    return if value.nil?

    if name == :$;
      value = Regexp === value ? value : Kernel.__try_str(value)
      Kernel.raise TypeError, "value of #{spelling} must be String or Regexp" unless value
    else
      Kernel.raise TypeError, "value of #{spelling} must be String" unless String === value
    end
    Kernel.__warn_deprecated("non-nil '#{spelling}' is deprecated")
    name == :$/ && !(value.frozen? && value.instance_of?(String)) ? value.__plain_copy.freeze : value
  end

  def __set_error_position(error, lines)
    error ? error.set_backtrace(lines) : Kernel.raise(ArgumentError, "$! not set")
    lines
  end

  def trace_var(name, command = (is_block = true; nil), &block)
    Kernel.raise ArgumentError, "tried to create Proc object without a block" if is_block && !block
    return Kernel.untrace_var(name) unless command || block

    (($__tracers ||= {})[name.to_sym] ||= []).unshift(command || block)
    nil
  end

  def untrace_var(name, command = nil)
    tracers = $__tracers&.[](name.to_sym)
    unless tracers || global_variables.include?(name.to_sym)
      Kernel.raise NameError.new("undefined global variable #{name}", name)
    end

    command ? tracers&.delete(command)&.then { [command] } : $__tracers&.delete(name.to_sym) || []
  end

  def __trace_global(name, value)
    $__tracers[name]&.each { |command| String === command ? TOPLEVEL_BINDING.eval(command) : command.call(value) }
    value
  end

  def __define_data(path, source, offset)
    if Kernel.__resolve_source(path) && File.readable?(path)
      data = File.new(path)
    else
      Kernel.require "stringio"
      data = StringIO.new(source)
    end
    data.pos = offset
    Object.const_set(:DATA, data)
  end
end
