# Floating point over nested arrays, with map and zip.
size = (80 * Math.cbrt(Integer(ARGV.fetch(0, 1)))).round

def multiply(left, right)
  columns = right.transpose
  left.map { |row| columns.map { |column| row.zip(column).sum { |x, y| x * y } } }
end

def relax(grid, rounds)
  size = grid.size
  rounds.times do
    (1...size - 1).each do |i|
      above, row, below = grid[i - 1, 3]
      (1...size - 1).each { |j| row[j] = (above[j] + below[j] + row[j - 1] + row[j + 1]) / 4 }
    end
  end
end

matrix = Array.new(size) { |i| Array.new(size) { |j| (i * j % 7) / 4.0 } }
product = multiply(matrix, matrix)
relax(product, size / 2)
puts product[40][40].round
