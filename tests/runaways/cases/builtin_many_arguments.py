# A call with very many arguments can be stopped.
# expect: timeout|memory|error
def take(*items):
    pass
items = list(range(200_000))
while True:
    take(*items)
