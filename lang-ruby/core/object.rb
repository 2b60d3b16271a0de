class BasicObject
  BasicObject = ::BasicObject
  def instance_eval(*source, &block)
    return __instance_eval(*source) unless block

    ::Kernel.raise ::ArgumentError, "wrong number of arguments (given #{source.size}, expected 0)" unless source.empty?

    instance_exec(self, &block)
  end

  private

  def singleton_method_added(_name) = nil
  def singleton_method_removed(_name) = nil
  def singleton_method_undefined(_name) = nil
end

class Object
  ARGV = Process.__arguments
  ARGF = Process::Input.new
  ENV = Process::Environment.new
  STDIN = IO.allocate.__standard(0)
  STDOUT = IO.allocate.__standard(1)
  STDERR = IO.allocate.__standard(2)
  Mutex = Thread::Mutex
  Queue = Thread::Queue
  SizedQueue = Thread::SizedQueue
  ConditionVariable = Thread::ConditionVariable

  Pathname = Kernel.__deferred("pathname")
  Monitor = Kernel.__deferred("monitor")
  MonitorMixin = Kernel.__deferred("monitor")
  Gem = Kernel.__deferred("rubygems")
  FileTest = Kernel.__deferred("file_test")
  RbConfig = Kernel.__deferred("rbconfig")
  RUBY_VERSION = "4.0.0".freeze
  RUBY_PATCHLEVEL = 0
  RUBY_ENGINE = "dlr".freeze
  RUBY_ENGINE_VERSION = "0.1.0".freeze
  RUBY_PLATFORM = Process.__platform.freeze
  RUBY_RELEASE_DATE = "2025-12-25".freeze
  RUBY_REVISION = RUBY_ENGINE_VERSION
  RUBY_COPYRIGHT = "dlr - licensed under MIT or Apache-2.0".freeze
  RUBY_DESCRIPTION = "dlr #{RUBY_ENGINE_VERSION} (like ruby #{RUBY_VERSION})".freeze
  TOPLEVEL_BINDING = Kernel.__top_level_binding
end

module Ruby
  VERSION = RUBY_VERSION
  PATCHLEVEL = RUBY_PATCHLEVEL
  ENGINE = RUBY_ENGINE
  ENGINE_VERSION = RUBY_ENGINE_VERSION
  PLATFORM = RUBY_PLATFORM
  RELEASE_DATE = RUBY_RELEASE_DATE
  REVISION = RUBY_REVISION
  COPYRIGHT = RUBY_COPYRIGHT
  DESCRIPTION = RUBY_DESCRIPTION
end

class Main
  def __wrap_in(wrapper)
    @__wrapper = wrapper
    self
  end

  def to_s = "main"
  alias inspect to_s

  private

  def include(*mixins) = (@__wrapper || Object).include(*mixins)
  def public(*names) = Object.__send__(:public, *names)
  def private(*names) = Object.__send__(:private, *names)
  def ruby2_keywords(*names) = Object.__send__(:ruby2_keywords, *names)
  def define_method(...) = Object.define_method(...)
  def using(mod) = Object.__send__(:using, mod) && self
end
