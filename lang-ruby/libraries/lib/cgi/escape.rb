class CGI
  module Escape
    ENTITIES = { "amp" => "&", "lt" => "<", "gt" => ">", "quot" => '"', "apos" => "'" }.freeze
    private_constant :ENTITIES

    def escape(text) = Kernel.__percent_encode(text, "*-._~", true)
    def escapeURIComponent(text) = Kernel.__percent_encode(text, "-._~", false)
    alias escape_uri_component escapeURIComponent
    def unescape(text, encoding = Encoding::UTF_8) = __decoded(text, encoding, true)
    def unescapeURIComponent(text, encoding = Encoding::UTF_8) = __decoded(text, encoding, false)
    alias unescape_uri_component unescapeURIComponent

    def escapeHTML(text)
      text = Kernel.__to_str(text)
      if text.encoding.ascii_compatible?
        Kernel.__escape_html(text)
      else
        escapeHTML(text.encode("UTF-8")).encode(text.encoding)
      end
    end
    alias escape_html escapeHTML
    alias h escapeHTML

    def unescapeHTML(text)
      text = Kernel.__to_str(text)
      limit = { Encoding::UTF_8 => 0x110000, Encoding::ISO_8859_1 => 256 }.fetch(text.encoding, 128)
      text.b.gsub(/&(?:(amp|lt|gt|quot|apos)|#(\d+)|#[xX](\h+));/) do |entity|
        code = $2&.to_i || $3&.hex
        code ? (code < limit ? [code].pack(limit > 256 ? "U" : "C").b : entity) : ENTITIES[$1]
      end.force_encoding(text.encoding)
    end
    alias unescape_html unescapeHTML

    private

    def __decoded(text, encoding, plus_is_space)
      decoded = Kernel.__percent_decode(text, plus_is_space)
      original = decoded.encoding
      decoded.force_encoding(encoding).valid_encoding? ? decoded : decoded.force_encoding(original)
    end
  end

  include Escape
  extend Escape
end
