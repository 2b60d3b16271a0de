def first_wins(_, &_) = [_, yield]
def every_kind(_, *_, **_, &_) = _
p first_wins(1) { 2 }, every_kind(3) { 4 }
p proc { |_, &_| _ }.call(5) { 6 }
p method(:every_kind).parameters
