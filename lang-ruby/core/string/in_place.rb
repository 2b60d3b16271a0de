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
  def strip!(*sets) = __become { strip(*sets) }
  def lstrip!(*sets) = __become { lstrip(*sets) }
  def rstrip!(*sets) = __become { rstrip(*sets) }
  def chomp!(*ending) = __become { chomp(*ending) }
  def chop! = __become { chop }
  def squeeze!(*sets) = __become { squeeze(*sets) }
  def delete!(*sets) = __become { delete(*sets) }
  def delete_prefix!(prefix) = __become { delete_prefix(prefix) }
  def delete_suffix!(suffix) = __become { delete_suffix(suffix) }
  def tr!(from, to) = __become { tr(from, to) }
  def tr_s!(from, to) = __become { tr_s(from, to) }
  def succ! = __replace(succ)
  alias next! succ!
  def reverse! = __replace(reverse)
  def scrub!(...) = valid_encoding? ? self : __replace(scrub(...))
  def clear = __replace(byteslice(0, 0))

  def concat(*parts)
    __check_frozen
    parts.map { |part| equal?(part) ? __plain_copy : part }.each { |part| self << part }
    self
  end

  def prepend(*parts)
    self[0, 0] = parts.inject(byteslice(0, 0), :+)
    self
  end

  def insert(index, text)
    index = Kernel.__to_int(index)
    return self << Kernel.__to_str(text) if index == -1

    self[index < 0 ? index + 1 : index, 0] = text
    self
  end

  def slice!(selector, *detail)
    __check_frozen
    selector = Kernel.__to_int(selector) unless Range === selector || Regexp === selector || String === selector
    detail.map! { |count| String === count || Symbol === count ? count : Kernel.__to_int(count) }
    removed = self[selector, *detail]
    self[selector, *detail] = "" if removed
    removed
  end
end
