require "delegate"

class WeakRef < Delegator
  class RefError < StandardError; end

  def initialize(target)
    @reference = ObjectSpace.__weak(target)
  end

  def __getobj__
    ObjectSpace.__target(@reference).fetch(0) { ::Kernel.raise RefError, "Invalid Reference - probably recycled" }
  end

  def __setobj__(_target) = nil
  def weakref_alive? = !ObjectSpace.__target(@reference).empty?
end
