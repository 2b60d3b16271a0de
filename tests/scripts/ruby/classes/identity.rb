ids = Array.new(200) { |n| GC.start if (n % 50).zero?; Object.new.object_id }
text = "a".freeze
p ids.uniq.size, text.object_id == text.object_id, text.dup.object_id == text.object_id, 5.object_id, nil.object_id
p Hash.new(capacity: 4)[:absent], 3e100.round(-100), 1250.0.round(-2, half: :even)
