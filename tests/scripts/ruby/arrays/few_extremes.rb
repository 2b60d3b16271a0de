# frozen_string_literal: true

# The least and greatest of a few elements are the same once the call is hot.
lists = [[], [3], [2, 1], [1, 3, 2], [4, 3, 9, -1], [5, 4, 3, 2, 1], [1.5, -2.5], [0.0, -0.0], [1, 0.5]]
lists.push([2**70, 1], %w[b a])
p Array.new(60) { lists.map { |list| [list.min, list.max] } }.last
p Array.new(60) { |turn| [[turn, 30].min, [turn / 2.0, 7.5, 1.0].max] }.values_at(0, 20, 59)
