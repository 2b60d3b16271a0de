# Changes near the start of a long Array move its start.
random = Random.new(3)
list = (1..100).to_a
600.times do |step|
  case random.rand(7)
  when 0 then list.unshift(step)
  when 1 then list.unshift(*Array.new(random.rand(12), "s#{step}"))
  when 2 then list.shift(random.rand(9))
  when 3 then list.insert(random.rand(5), [step])
  when 4 then list.delete_at(random.rand(5))
  when 5 then list[random.rand(4), random.rand(4)] = Array.new(random.rand(4), step)
  else list.push(list.shift, step)
  end
  p [list.size, list.first(3), list.inspect.sum] if step % 100 == 99
end
