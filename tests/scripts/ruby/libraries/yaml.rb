require "yaml"
require "date"
require_relative "../support/failure"

p YAML.load(<<~TEXT, aliases: true)
  defaults: &defaults
    retries: 3
    ratio: 1.5e+3
  production:
    <<: *defaults
    hosts: [a, "b c", 'it''s']
    flags: {on: yes, off: no, none: ~, mode: 0o17, old: 017, hex: 0x1f, big: 1_000}
    symbol: :name
  literal: |
    one
    two
  folded: >-
    one
    two
TEXT
p YAML.safe_load("a: 2001-02-03", permitted_classes: [Date])["a"].to_s
p YAML.load("a: {b: 1}", symbolize_names: true), YAML.load(""), YAML.load_stream("--- 1\n--- 2\n")
p YAML.unsafe_load("t: 2001-12-14 21:59:43.10 -05:00")["t"]
failure { YAML.safe_load("a: :b") }
failure { YAML.load("a: &x 1\nb: *x") }
failure { YAML.load("--- !ruby/object:Object {}") }
begin
  YAML.load("a: [1")
rescue Psych::SyntaxError => e
  p e.class
end

puts({ "name" => "dlr", list: [1, 2.5, nil, true, [], {}, [1, [2]], { "k" => "v", "l" => [1] }] }.to_yaml)
puts ["", "true", "12", "a: b", "- x", "two\nlines\n", "two\nlines", " pad", "é", "#x", "y", "1.5", "*", "a\tb"].to_yaml
puts "plain".to_yaml, 1.to_yaml, nil.to_yaml, ("word " * 30).strip.to_yaml, "\xff\x00".b.to_yaml

class Account
  attr_reader :owner

  def initialize(owner) = @owner = owner
end
Pair = Struct.new(:left, :right)
shared = [1]
text = [Account.new("Ada"), Pair.new(shared, shared), 1..2, Date.new(2020, 1, 2), Time.utc(2020, 1, 2)].to_yaml
puts text
account, pair, range = YAML.unsafe_load(text)
p account.owner, pair, pair.left.equal?(pair.right), range
