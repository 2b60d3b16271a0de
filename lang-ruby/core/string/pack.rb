class Array
  def pack(template, buffer: nil)
    items = __plain_copy
    result = buffer || "".b
    directives = String.__directives(template, "pack")
    take = -> { items.empty? ? raise(ArgumentError, "too few arguments") : items.shift }
    directives.each do |letter, count, width, is_big|
      case letter
      when "a", "A", "Z", "b", "B", "h", "H", "m"
        result << Kernel.__to_str(take.call || "").b.__packed(letter, count)
      when "x" then result << ("\0" * (count == :all ? 0 : count || 1))
      else
        count = items.size if count == :all
        (count || 1).times { result << Array.__pack_number(take.call, letter, width, is_big) }
      end
    end
    directives.dig(0, 0) == "U" ? result.force_encoding(Encoding::UTF_8) : result
  end

  def self.__pack_number(number, letter, width, is_big)
    return Kernel.__to_int(number).chr(Encoding::UTF_8).b if letter == "U"

    bits = "dDEGfFeg".include?(letter) ? Float.__bits(number, width) : Kernel.__to_int(number)
    bytes = Array.new(width) { |index| (bits >> (8 * index)) & 255 }
    (is_big ? bytes.reverse : bytes).inject("".b, :<<)
  end
end

class String
  # Each directive's letter, count, width in bytes, and whether it is big-endian.
  def self.__directives(template, verb)
    widths = { "cC" => 1, "sSnv" => 2, "iIlLNVfFeg" => 4, "qQjJdDEG" => 8, "aAZbBhHmxU" => 0 }
    Kernel.__to_str(template).gsub(/#.*/, "").scan(/(\S)([_!<>]*)(\*|\d+)?/).map do |letter, marks, count|
      width = widths.find { |letters, _| letters.include?(letter) }&.last
      raise ArgumentError, "unknown #{verb} directive '#{letter}' in '#{template}'" unless width

      width = 8 if "lL".include?(letter) && marks.match?(/[_!]/)
      [letter, count == "*" ? :all : count&.to_i, width, marks.include?(">") || "nNgG".include?(letter)]
    end
  end

  def self.__base64_digits = [*"A".."Z", *"a".."z", *"0".."9", "+", "/"].join

  def __packed(letter, count)
    return __base64(count) if letter == "m"

    count = count == :all ? size + (letter == "Z" ? 1 : 0) : count || 1
    return self[0, count].ljust(count, letter == "A" ? " " : "\0") if "aAZ".include?(letter)

    radix, group = "bB".include?(letter) ? [2, 8] : [16, 2]
    digits = self[0, count].ljust(count.ceildiv(group) * group, "0").scan(/.{#{group}}/m)
    digits.map { |byte| ("bh".include?(letter) ? byte.reverse : byte).to_i(radix) }.inject("".b, :<<)
  end

  def __base64(count)
    alphabet = String.__base64_digits
    text = bytes.each_slice(3).map do |group|
      bits = group.each_with_index.sum { |byte, index| byte << (16 - (8 * index)) }
      Array.new(group.size + 1) { |index| alphabet[(bits >> (18 - (6 * index))) & 63] }.join.ljust(4, "=")
    end
    groups_per_line = Integer === count && count > 2 ? count / 3 : 15
    count == 0 ? text.join : text.each_slice(groups_per_line).map { |line| "#{line.join}\n" }.join
  end

  def unpack1(...) = unpack(...).first

  def unpack(template, offset: 0, &block)
    raise ArgumentError, "offset outside of string" unless offset.between?(0, bytesize)

    rest = b[offset..]
    found = String.__directives(template, "unpack").flat_map do |letter, count, width, is_big|
      next rest.__take_text(letter, count) if width == 0

      count = count == :all ? rest.size / width : count || 1
      bytes = rest.slice!(0, count * width).bytes
      Array.new(count) { |index| String.__unpack_number(bytes[index * width, width], letter, width, is_big) }
    end
    block ? found.each(&block) && nil : found
  end

  def self.__unpack_number(bytes, letter, width, is_big)
    return unless bytes&.size == width

    bits = (is_big ? bytes : bytes.reverse).inject { |high, low| (high << 8) | low }
    return Float.__from_bits(bits, width) if "dDEGfFeg".include?(letter)

    "csilqj".include?(letter) ? bits - (bits[(8 * width) - 1] << (8 * width)) : bits
  end

  # Removes what one directive reads from the start, and returns its values.
  def __take_text(letter, count)
    length = count == :all ? size * 8 : count || 1
    case letter
    when "a" then [slice!(0, length)]
    when "A" then [slice!(0, length).sub(/[ \0]+\z/, "")]
    when "Z" then [slice!(0, count == :all ? (index("\0") || size) + 1 : length)[/\A[^\0]*/]]
    when "x" then slice!(0, length).size < length && count != :all ? raise(ArgumentError, "x outside of string") : []
    when "U" then dup.force_encoding(Encoding::UTF_8)[0, length].tap { |text| slice!(0, text.bytesize) }.codepoints
    when "m" then [slice!(0..).__from_base64(count == 0)]
    else
      radix, group = "bB".include?(letter) ? [2, 8] : [16, 2]
      digits = slice!(0, length.ceildiv(group)).bytes.map { |byte| byte.to_s(radix).rjust(group, "0") }
      [("bh".include?(letter) ? digits.map(&:reverse) : digits).join[0, length]]
    end
  end

  def __from_base64(is_strict)
    raise ArgumentError, "invalid base64" if is_strict && !(size % 4 == 0 && match?(%r{\A[A-Za-z0-9+/]*={0,2}\z}))

    alphabet = String.__base64_digits
    chars.filter_map { |digit| alphabet.index(digit) }.each_slice(4).with_object("".b) do |group, result|
      bits = group.each_with_index.sum { |digit, index| digit << (18 - (6 * index)) }
      (group.size - 1).times { |index| result << ((bits >> (16 - (8 * index))) & 255) }
    end
  end
end
