require_relative "../support/failure"

p [3, 1, 2].sort, %w[b c a].sort { |a, b| b <=> a }, %w[ccc a bb].sort_by(&:size), [[2, 1], [1, 2]].sort, [2.5, 1].sort
p [3, 1, 2].min, [3, 1, 2].max(2), %w[a ccc].max_by(&:size), [3, 1, 2].minmax, [].max, %w[bb a].minmax_by(&:size)
failure { [1, "a"].sort }
failure { [nil, 1].max }
