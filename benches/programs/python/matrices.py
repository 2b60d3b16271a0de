"""Floating point over nested lists, with comprehensions and zip."""

import sys

SCALE = int(sys.argv[1])


Matrix = list[list[float]]


def multiply(a: Matrix, b: Matrix) -> Matrix:
    columns = list(zip(*b))
    return [[sum(x * y for x, y in zip(row, column)) for column in columns] for row in a]


def relax(grid: Matrix, rounds: int) -> None:
    size = len(grid)
    for _ in range(rounds):
        for i in range(1, size - 1):
            above, row, below = grid[i - 1], grid[i], grid[i + 1]
            for j in range(1, size - 1):
                row[j] = (above[j] + below[j] + row[j - 1] + row[j + 1]) / 4


size = int(90 * SCALE ** (1 / 3))
matrix = [[(i * j % 7) / 4 for j in range(size)] for i in range(size)]
product = multiply(matrix, matrix)
relax(product, size // 2)
print(round(product[50][50]))
