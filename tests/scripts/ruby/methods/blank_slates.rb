class Recorder < BasicObject
  undef_method :instance_exec
  def method_missing(name, *) = ::Kernel.p(name)
end
Recorder.new.instance_eval { anything }

class Registry
  def self.find(others) = others.map { |other| other.lookup }
  def self.lookup = name
  def peek = self.class.lookup
  singleton_class.send(:protected, :lookup)
end
class Branch < Registry; end
p Registry.find([Registry, Branch])
p((Registry.lookup rescue $!.class))
