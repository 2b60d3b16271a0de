# A call with very many arguments can be stopped.
# expect: timeout|memory|error
def take(*) = nil
items = [*1..200_000]
loop { take(*items) }
