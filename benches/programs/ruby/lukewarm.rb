# Thousands of methods, none of which is called often.
scale = Integer(ARGV.fetch(0, 1))

handlers = Array.new(100 * scale) do |number|
  steps = Array.new(10) { |step| <<~RUBY }
    def step#{step}(order)
      @seen = (@seen || 0) + 1
      label = order[:name].size > #{step} ? "long" : "short"
      order[:total] += order[:items].sum { |item| item * #{number} } % 7 + label.size
      #{step < 9 ? "step#{step + 1}(order)" : "order[:total]"}
    end
  RUBY
  Class.new { class_eval(steps.join) }.new
end
puts((1..150).sum { |i| handlers.sum { |handler| handler.step0({ name: "order#{i}", items: [i, 2], total: 0 }) } })
