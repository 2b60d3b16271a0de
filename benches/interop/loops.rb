# The same as `loops.py`.

class Counter
  def initialize = @count = 0

  def bump(step)
    @count += step
    step
  end
end

def make_counter = Counter.new
def make_list = [1] * 1000

def call_method(counter, turns)
  total = 0
  turns.times { total += counter.bump(1) }
  total
end

def index_list(items, turns)
  total = 0
  (turns / 1000).times { items.size.times { |index| total += items[index] } }
  total
end

def iterate_list(items, turns)
  total = 0
  (turns / 1000).times { items.each { |item| total += item } }
  total
end
