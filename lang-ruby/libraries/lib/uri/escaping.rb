module URI
  class << self
    def encode_www_form_component(value, encoding = nil) = encode_component(value, encoding, true)
    def encode_uri_component(value, encoding = nil) = encode_component(value, encoding, false)
    def decode_www_form_component(text, encoding = Encoding::UTF_8) = decode_component(text, encoding, true)
    def decode_uri_component(text, encoding = Encoding::UTF_8) = decode_component(text, encoding, false)

    def encode_www_form(pairs, encoding = nil)
      pairs.map do |name, values|
        name = encode_www_form_component(name, encoding)
        (Kernel.__try_ary(values) || [values]).map do |value|
          value.nil? ? name : "#{name}=#{encode_www_form_component(value, encoding)}"
        end.join("&")
      end.join("&")
    end

    def decode_www_form(text, encoding = Encoding::UTF_8, separator: "&", **)
      raise ArgumentError, "the input of #{name}.decode_www_form must be ASCII only string" unless text.ascii_only?

      text.split(separator).map do |pair|
        name, _, value = pair.partition("=")
        [decode_field(name, encoding), decode_field(value, encoding)]
      end
    end

    private

    def decode_field(text, encoding)
      decoded = Kernel.__percent_decode(text, true).force_encoding(encoding)
      decoded.valid_encoding? ? decoded : decoded.scrub
    end

    def encode_component(value, encoding, space_is_plus)
      text = value.to_s
      text = text.encode(encoding, invalid: :replace, undef: :replace) if encoding && text.encoding != Encoding::BINARY
      Kernel.__percent_encode(text, "*-._", space_is_plus).force_encoding(Encoding::US_ASCII)
    end

    def decode_component(text, encoding, plus_is_space)
      raise ArgumentError, "invalid %-encoding (#{text})" if text.b.match?(/%(?!\h\h)/)

      Kernel.__percent_decode(text, plus_is_space).force_encoding(encoding)
    end
  end
end
