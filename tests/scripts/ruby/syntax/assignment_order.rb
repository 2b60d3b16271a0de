Link = Struct.new(:value, :rest)
def reversed(link)
  done = nil
  link.rest, done, link = done, link, link.rest while link
  done
end
p reversed(Link.new(1, Link.new(2, Link.new(3))))
list = [0, 0]
index = 0
index, list[index] = 1, :set
p list
BEGIN { puts "first" }
p (1..2).map { |n| /#{n}/o }
