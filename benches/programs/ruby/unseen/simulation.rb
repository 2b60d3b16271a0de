# A warehouse's week: timed events, subscribers, a cache of recent prices and statistics by the hour.
scale = Integer(ARGV.fetch(0, 1))

Event = Struct.new(:time, :kind, :details, keyword_init: true) do
  include Comparable

  def <=>(other) = time <=> other.time
end

class Cache
  def initialize(limit)
    @limit = limit
    @entries = {}
  end

  def fetch(key)
    @entries[key] = @entries.delete(key) { yield key }
  ensure
    @entries.shift if @entries.size > @limit
  end
end

class Schedule
  def initialize
    @events = []
    @subscribers = Hash.new { |table, kind| table[kind] = [] }
  end

  def on(kind, &subscriber) = @subscribers[kind] << subscriber

  def add(time, kind, **details)
    event = Event.new(time:, kind:, details:)
    @events.insert(@events.bsearch_index { |other| other > event } || -1, event)
  end

  def run
    while (event = @events.shift)
      @subscribers[event.kind].each { |subscriber| subscriber.call(event.time, **event.details) }
    end
  end
end

random = Random.new(5)
schedule, prices, stock, takings = Schedule.new, Cache.new(50), Hash.new(20), Hash.new { |all, hour| all[hour] = [] }
schedule.on(:order) do |time, number:, item:, count:|
  stock[item] -= count
  schedule.add(time + 3600, :delivery, item:, count: 40) if stock[item].between?(-count, -1)
  takings[time.strftime("%a %H")] << (prices.fetch(item) { item.bytes.sum / 7.0 } * count)
  following = { number: number + 1, item: "item-#{random.rand(80)}", count: random.rand(1..5) }
  schedule.add(time + random.rand(1..90), :order, **following) if number < 12_000 * scale
end
schedule.on(:delivery) { |_, item:, count:| stock[item] += count }
schedule.add(Time.utc(2025, 3, 3), :order, number: 1, item: "item-0", count: 1)
schedule.run

spreads = takings.transform_values do |amounts|
  mean = amounts.sum / amounts.size
  Math.sqrt(amounts.sum { |amount| (amount - mean)**2 } / amounts.size).round(1)
end
puts "#{spreads.max_by { |_, spread| spread }} #{stock.values.minmax}"
