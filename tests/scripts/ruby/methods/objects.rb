require_relative "../support/failure"

add = 1.method(:+)
p add.call(2), add.name, add.owner, add.receiver, add.unbind.bind(5).call(1), [1, 2].map(&add)
p (add >> 2.method(:*)).call(3), String.instance_method(:upcase).bind_call("a")
class Sample
  def first = 1
  alias second first
  define_method(:third) { |n = 3| return n if n > 1; 0 }
end
p Sample.new.second, Sample.new.method(:second).original_name, Sample.new.third, Sample.new.third(1)
failure { Sample.new.third(1, 2) }
failure { Sample.instance_method(:nope) }
