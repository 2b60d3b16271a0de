"""`dict.fromkeys` takes a set's elements in the order in which the set gives them."""

for numbers in [[3, 1, 2], [1, 2, 3], [40, 7, 16, 1, 25]]:
    elements = set(numbers)
    print(dict.fromkeys(elements, 0), list(dict.fromkeys(elements)) == list(elements))
