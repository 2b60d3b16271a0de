class String
  # Takes on the block's text, and returns nil if that changes nothing.
  def __become
    __check_frozen
    text = yield
    __replace(text) unless text == self
  end

  def upcase!(*options) = __become { upcase(*options) }
  def downcase!(*options) = __become { downcase(*options) }
  def capitalize!(*options) = __become { capitalize(*options) }
  def swapcase!(*options) = __become { swapcase(*options) }
  def squeeze!(*sets) = __become { squeeze(*sets) }
  def delete!(*sets) = __become { delete(*sets) }
  def tr!(from, to) = __become { tr(from, to) }
  def tr_s!(from, to) = __become { tr_s(from, to) }
  def succ! = __replace(succ)
  alias next! succ!
  def reverse! = __replace(reverse)
  def scrub!(...) = valid_encoding? ? self : __replace(scrub(...))

  def concat(*parts)
    return self << parts[0] if parts.size == 1

    __check_frozen
    parts.map { |part| equal?(part) ? __plain_copy : part }.each { |part| self << part }
    self
  end

  def insert(index, text)
    index = Kernel.__to_int(index)
    return self << Kernel.__to_str(text) if index == -1

    self[index < 0 ? index + 1 : index, 0] = text
    self
  end
end
