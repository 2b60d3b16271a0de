module Kernel
  def pretty_inspect = "#{Kernel.__pretty(self, 0, 0)}\n"
end
