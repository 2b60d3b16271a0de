i = 0
i += 1 while i < 3
begin i += 10 end while false
p i
p(while true do break 5 end)
until i <= 0
  i -= 4
  next if i == 5
  print i, " "
end
for a, b in { 1 => 2, 3 => 4 } do print a + b, " " end
p a
p(loop { break 1, 2 })
p (1..10).select { |n| true if (n == 2)..(n == 4) }
p 3.times.map { |n| next 0 if n.odd?; n + 1 }
