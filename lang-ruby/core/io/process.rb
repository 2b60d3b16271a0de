module Process
  CLOCK_REALTIME = 0
  CLOCK_MONOTONIC = 1

  def self.clock_gettime(clock, unit = :float_second)
    nanoseconds = __nanoseconds(clock != CLOCK_REALTIME)
    scales = { "second" => 1_000_000_000, "millisecond" => 1_000_000, "microsecond" => 1000, "nanosecond" => 1 }
    scale = scales[unit.to_s.delete_prefix("float_")]
    raise ArgumentError, "unexpected unit: #{unit}" unless scale

    unit.start_with?("float_") ? nanoseconds.fdiv(scale) : nanoseconds / scale
  end

  def self.abort(...) = Kernel.abort(...)
  def self.argv0 = $0
  def self.exit(...) = Kernel.exit(...)
end

class Process::Environment
  def [](name) = Process.__variable(name)&.freeze

  def []=(name, value)
    Process.__set_variable(name, value)
  end
  alias store []=

  def delete(name) = self[name].tap { self[name] = nil }
  def key?(name) = !self[name].nil?
  alias include? key?
  alias has_key? key?
  def keys = Process.__variable_names
  def to_hash = keys.to_h { |name| [name, self[name]] }
  def each(&) = to_hash.each(&)
  def fetch(...) = to_hash.fetch(...)
  def size = keys.size
  def inspect = to_hash.inspect
  def to_s = "ENV"
end

module GC
  def self.start(**) = Kernel.__collect_garbage
end

# Signals are the host's business: a handler is remembered, and never called.
module Signal
  def self.list = { "EXIT" => 0 }

  def self.trap(signal, command = nil, &block)
    handlers = ($__signal_handlers ||= Hash.new("DEFAULT"))
    name = signal.to_s.delete_prefix("SIG")
    handlers[name].tap { handlers[name] = block || command }
  end
end
