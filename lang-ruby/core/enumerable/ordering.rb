module Enumerable
  def sort(&) = to_a.sort(&)

  def sort_by
    return __enumerator(:sort_by) unless block_given?

    items = []
    keys = []
    each do |item|
      keys << yield(item)
      items << item
    end
    items.__sort_by_keys(keys)
  end

  def min(count = nil, &) = count ? sort(&).first(count) : __extreme(-1, &)
  def max(count = nil, &) = count ? sort(&).reverse!.first(count) : __extreme(1, &)
  def minmax(&) = to_a.then { |items| [items.min(&), items.max(&)] }

  def min_by(count = nil, &block)
    return __enumerator(:min_by, *count) unless block

    count ? sort_by(&block).first(count) : __extreme_by(-1, &block)
  end

  def max_by(count = nil, &block)
    return __enumerator(:max_by, *count) unless block

    count ? sort_by(&block).reverse!.first(count) : __extreme_by(1, &block)
  end

  def minmax_by
    return __enumerator(:minmax_by) unless block_given?

    keyed = to_a.map { |item| [yield(item), item] }
    [keyed.min_by(&:first)&.last, keyed.max_by(&:first)&.last]
  end

  def __extreme(direction)
    best = has_best = nil
    each do |item|
      next if has_best && Kernel.__sign(block_given? ? yield(item, best) : item <=> best, item, best) * direction <= 0

      best, has_best = item, true
    end
    best
  end

  def __extreme_by(direction)
    best = best_key = has_best = nil
    each do |item|
      key = yield item
      next if has_best && Kernel.__sign(key <=> best_key, key, best_key) * direction <= 0

      best, best_key, has_best = item, key, true
    end
    best
  end
end
