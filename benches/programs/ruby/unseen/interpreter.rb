# A small language: a scanner, a parser that climbs precedence, and an evaluator that matches patterns.
require "strscan"

scale = Integer(ARGV.fetch(0, 1))

Token = Struct.new(:kind, :text)
RULES = { number: /\d+/, word: /[a-z_]\w*/, sign: %r{[-+*/%<(){};,]|==?} }.freeze
POWERS = { "==" => 1, "<" => 1, "+" => 2, "-" => 2, "*" => 3, "/" => 3, "%" => 3 }.freeze

def tokens(source)
  scanner = StringScanner.new(source)
  found = []
  until scanner.skip(/\s*/) && scanner.eos?
    kind, = RULES.find { |_, pattern| scanner.scan(pattern) }
    found << Token.new(kind, scanner.matched)
  end
  found
end

class Parser
  def initialize(tokens) = @tokens = tokens
  def accept(text) = (@tokens.shift if @tokens.first&.text == text)
  def block = [].tap { |steps| steps << statement until @tokens.empty? || accept("}") }

  def statement
    return [:while, expression, accept("{") && block] if accept("while")
    return [:if, expression, accept("{") && block] if accept("if")

    name = @tokens.shift.text.to_sym
    [:set, name, accept("=") && expression].tap { accept(";") }
  end

  def expression(least = 1)
    left = atom
    while (power = POWERS[@tokens.first&.text]) && power >= least
      left = [:apply, @tokens.shift.text.to_sym, left, expression(power + 1)]
    end
    left
  end

  def atom
    return expression.tap { accept(")") } if accept("(")

    token = @tokens.shift
    token.kind == :number ? token.text.to_i : token.text.to_sym
  end
end

def run(node, names)
  case node
  in Integer then node
  in Symbol then names.fetch(node)
  in [:set, name, value] then names[name] = run(value, names)
  in [:apply, operator, left, right] then run(left, names).public_send(operator, run(right, names))
  in [:if, test, body] then body.each { |step| run(step, names) } if run(test, names)
  in [:while, test, body] then body.each { |step| run(step, names) } while run(test, names)
  end
end

total = (1..(150 * scale)).sum do |seed|
  source = "n = #{seed}; steps = 0; while 1 < n { odd = n % 2; if odd == 1 { n = 3 * n + 1; } n = n / 2; " \
           "steps = steps + 1; } #{"x = (steps + 2) * 7 - n; " * 12}"
  names = {}
  Parser.new(tokens(source)).block.each { |step| run(step, names) }
  names[:x]
end
puts total
