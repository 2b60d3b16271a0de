h = { a: 1, b: 2, c: nil }.compact
p h.map { |k, v| [k, v] }, h.select { |_, v| v > 1 }, h.reject { |k, _| k == :a }, h.transform_values(&:to_s)
p h.transform_keys(&:to_s), h.merge({ b: 5 }) { |_, old, new| old + new }, h.invert, h.slice(:a), h.except(:a)
p h.to_h { |k, v| [v, k] }, h.sum { |_, v| v }, h.min_by { |_, v| -v }, h.sort_by { |_, v| -v }, h.any? { |_, v| v > 1 }
p h.each_with_object([]) { |(k, v), all| all << k << v }, h.group_by { |_, v| v.odd? }, h.count,
  h.find { |_, v| v == 2 }
p h.each_with_index.map { |(k, v), i| [k, v, i] }, h.filter_map { |k, v| k if v > 1 }, h <= h.merge(z: 0), %i[a].map(&h)
