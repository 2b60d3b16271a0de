# Records, proxies and builders made with `method_missing`.
scale = Integer(ARGV.fetch(0, 1))

class Record
  def initialize(fields) = @fields = fields
  def respond_to_missing?(name, _all = false) = @fields.key?(name) || super

  def method_missing(name, *args)
    return @fields[name.to_s.chomp("=").to_sym] = args.first if name.end_with?("=")

    @fields.fetch(name) { super }
  end
end

class Proxy < BasicObject
  def initialize(target) = @target = target
  def respond_to_missing?(name, all = false) = @target.respond_to?(name, all)
  def method_missing(name, ...) = @target.public_send(name, ...)
end

record = Record.new(width: 3, height: 4)
list = Proxy.new([1, 2, 3])
total = 0
(70_000 * scale).times do |i|
  record.width = i
  total += (record.width * record.height) + list.size + list.sum { |n| n * i } + (record.respond_to?(:depth) ? 1 : 0)
end
puts total
