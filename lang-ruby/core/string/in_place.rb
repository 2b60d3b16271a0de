class String
  # Takes on `text`, and returns nil if that changes nothing.
  def __become(text)
    __check_frozen
    replace(text) unless text == self
  end

  def upcase!(...) = __become(upcase(...))
  def downcase!(...) = __become(downcase(...))
  def capitalize!(...) = __become(capitalize(...))
  def swapcase!(...) = __become(swapcase(...))
  def strip! = __become(strip)
  def lstrip! = __become(lstrip)
  def rstrip! = __become(rstrip)
  def chomp!(...) = __become(chomp(...))
  def chop! = __become(chop)
  def squeeze!(...) = __become(squeeze(...))
  def delete!(...) = __become(delete(...))
  def delete_prefix!(prefix) = __become(delete_prefix(prefix))
  def delete_suffix!(suffix) = __become(delete_suffix(suffix))
  def tr!(from, to) = __become(tr(from, to))
  def tr_s!(from, to) = __become(tr_s(from, to))
  def succ! = replace(succ)
  alias next! succ!
  def reverse! = replace(reverse)
  def scrub!(...) = replace(scrub(...))
  def encode!(...) = replace(encode(...))
  def clear = replace(self[0, 0])
  def concat(*parts) = parts.map { |part| equal?(part) ? dup : part }.inject(self, :<<)
  def prepend(*parts) = insert(0, parts.inject("", :+))

  def insert(index, text)
    return self << Kernel.__to_str(text) if index == -1

    self[index < 0 ? index + 1 : index, 0] = text
    self
  end

  def slice!(*selector)
    __check_frozen
    removed = self[*selector]
    self[*selector] = "" if removed
    removed
  end
end
