a, b = 1, 2
a, b = b, a
p [a, b]
a, (b, *c), *d, e = 1, [2, 3, 4], 5, 6, 7
p [a, b, c, d, e]
*f, g, h = 1
p [f, g, h]
i, j = Class.new { def to_ary = [8, 9] }.new
p [i, j], (k, = [1, 2]), k
list = [1, 2]
list[0], list[1] = list[1], list[0]
list[0] += 5
list[3] ||= 1
list[3] &&= 2
p list
box = Struct.new(:v).new(1)
p(box.v += 1, box&.v *= 3, nil&.v += 1)
class Setter
  def x=(_value)
    :ignored
  end
end
p(Setter.new.x = 5)
$global ||= 3
@ivar ||= 4
LIMIT ||= 5
p $global, @ivar, LIMIT
n = 1
p n + (n = 10) + n
