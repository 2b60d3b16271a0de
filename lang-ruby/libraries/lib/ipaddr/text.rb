class IPAddr
  # Between an address's text and its number.
  module Text
    module_function

    # The number, and how many bits it has.
    def parse(text) = text.include?(":") ? [parse_ipv6(text), 128] : [parse_ipv4(text), 32]
    def refuse(text) = raise(InvalidAddressError, "invalid address: #{text}")

    def parse_ipv4(text)
      refuse(text) unless text.match?(/\A\d+(?:\.\d+){3}\z/)
      text.split(".").inject(0) do |number, part|
        refuse(text) if part.to_i > 255
        raise InvalidAddressError, "zero-filled number in IPv4 address is ambiguous: #{text}" if part.match?(/\A0./)

        (number << 8) | part.to_i
      end
    end

    def parse_ipv6(text)
      plain = text.sub(/(?<=:)\d+\.[\d.]+\z/) { |tail| format("%08x", parse_ipv4(tail)).insert(4, ":") }
      before, after, extra = plain.split("::", -1).map { |half| half.split(":", -1) }
      omitted = 8 - before.size - after.to_a.size
      refuse(text) if extra || (after ? omitted < 1 : omitted != 0)
      [*before, *["0"] * omitted, *after].inject(0) do |number, group|
        group.match?(/\A\h{1,4}\z/) ? (number << 16) | group.hex : refuse(text)
      end
    end

    def full(number, bits)
      bits == 32 ? [number].pack("N").bytes.join(".") : format("%032x", number).scan(/.{4}/).join(":")
    end

    # The longest run of zero groups is left out, and an embedded IPv4 address keeps its dots.
    def short_ipv6(number)
      return "::ffff:#{full(number, 32)}" if number >> 32 == 0xffff
      return "::#{full(number, 32)}" if number.between?(0x10000, IN4MASK)

      text = full(number, 128).gsub(/\b0+(?=\h)/, "")
      zeros = text.scan(/\b0(?::0)+\b/).max_by(&:size)
      zeros ? text.sub(/:?\b#{zeros}\b:?/, "::") : text
    end
  end
  private_constant :Text
end
