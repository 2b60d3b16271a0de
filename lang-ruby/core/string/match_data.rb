class MatchData
  def to_s = self[0]
  def names = regexp.names
  def named_captures(symbolize_names: false) = names.to_h { |name| [symbolize_names ? name.to_sym : name, self[name]] }
  def begin(group) = offset(group)[0]
  def end(group) = offset(group)[1]
  def bytebegin(group) = byteoffset(group)[0]
  def byteend(group) = byteoffset(group)[1]
  def match(group) = byteoffset(group) && self[group]
  def match_length(group) = match(group)&.size
  def __last_group = captures.compact.last

  def deconstruct_keys(keys)
    captures = named_captures(symbolize_names: true)
    return captures if keys.nil?
    raise TypeError, "wrong argument type #{keys.class} (expected Array)" unless Array === keys
    return {} if keys.size > captures.size

    keys.each { |key| raise TypeError, "wrong argument type #{key.class} (expected Symbol)" unless Symbol === key }
    captures.slice(*keys.take_while { |key| captures.key?(key) })
  end

  def values_at(*groups)
    groups.flat_map { |group| String === group || Symbol === group ? [self[group]] : to_a.values_at(group) }
  end

  def __identity = [string, regexp, Array.new(size) { |group| byteoffset(group) }]
  def ==(other) = MatchData === other && __identity == other.__identity
  alias eql? ==
  def hash = __identity.hash

  def inspect
    labels = regexp.named_captures.flat_map { |name, numbers| numbers.map { |number| [number, name] } }.to_h
    groups = (1...size).map { |group| " #{labels[group] || group}:#{self[group].inspect}" }
    "#<MatchData #{to_s.inspect}#{groups.join}>"
  end
end
