require "cgi/escape"

module URI
  VERSION = "1.1.1".freeze

  class Error < StandardError; end
  class InvalidURIError < Error; end
  class InvalidComponentError < Error; end
  class BadURIError < Error; end

  # Splits and escapes by RFC 3986.
  class RFC3986_Parser
    character = "(?:%\\h\\h|[-\\w.~!$&'()*+,;=])"
    authority = /(?:(?<userinfo>(?:#{character}|:)*+)@)?(?<host>\[[\h:.v]+\]|#{character}*+)(?::(?<port>\d*))?/i
    REFERENCE = %r{\A(?:(?<scheme>[a-z][-a-z\d+.]*):)?
                   (?://#{authority}(?=[/?\#]|\z))?
                   (?<path>(?:#{character}|[:@/])*+)
                   (?:\?(?<query>[^\#]*))?
                   (?:\#(?<fragment>(?:#{character}|[:@/?])*+))?\z}xi
    UNSAFE = %r{[^-\w.!~*'();/?:@&=+$,\[\]]}
    private_constant :REFERENCE, :UNSAFE

    def split(text)
      text = Kernel.__try_str(text) || raise(InvalidURIError, "bad URI (is not URI?): #{text.inspect}")
      raise InvalidURIError, "URI must be ascii only #{text.dump}" unless text.ascii_only?

      found = REFERENCE.match(text) or raise InvalidURIError, "bad URI (is not URI?): #{text.inspect}"
      scheme, userinfo, host, port, path, query, fragment = found.captures
      unless scheme && !host && path.match?(%r{\A[^/]})
        return [scheme, userinfo, host, port, nil, path, nil, query, fragment]
      end

      [scheme, nil, nil, nil, nil, nil, [path, *query].join("?"), nil, fragment]
    end

    def regexp
      patterns = { UNSAFE:, ESCAPED: /%[a-fA-F\d]{2}/ }
      Hash.new { |_, name| raise NotImplementedError, "dlr's URI parser has no pattern #{name}" }.update(patterns)
    end

    def parse(text) = URI.for(*split(text))
    def join(*parts) = parts.map { |part| URI(part) }.inject(:merge)

    def unescape(text)
      encoding = text.encoding == Encoding::US_ASCII ? Encoding::UTF_8 : text.encoding
      Kernel.__percent_decode(text, false).force_encoding(encoding)
    end

    def escape(text, unsafe = UNSAFE)
      unsafe = /[#{Regexp.escape(unsafe)}]/ if String === unsafe
      escaped = text.gsub(unsafe) { |part| part.bytes.map { |byte| format("%%%02X", byte) }.join }
      escaped.force_encoding(Encoding::US_ASCII)
    end

    def make_regexp(schemes = nil)
      scheme = schemes ? /#{schemes.map { |name| Regexp.escape(name) }.join("|")}/i : /[a-zA-Z][-a-zA-Z\d+.]*/
      %r{#{scheme}:[-\w.~!$&'()*+,;=:@/?#%\[\]]+}
    end

    def extract(text, schemes = nil, &block)
      block ? text.scan(make_regexp(schemes), &block) && nil : text.scan(make_regexp(schemes))
    end
  end

  RFC2396_Parser = Parser = RFC3986_Parser
  DEFAULT_PARSER = RFC3986_PARSER = RFC2396_PARSER = RFC3986_Parser.new

  class << self
    def parse(text) = DEFAULT_PARSER.parse(text)
    def split(text) = DEFAULT_PARSER.split(text)
    def join(*parts) = DEFAULT_PARSER.join(*parts)
    def extract(...) = DEFAULT_PARSER.extract(...)
    def regexp(schemes = nil) = DEFAULT_PARSER.make_regexp(schemes)
    def scheme_list = @scheme_list ||= {}
    def register_scheme(name, kind) = scheme_list[name.to_s.upcase] = kind
    def for(scheme, *parts, default: Generic) = scheme_list.fetch(scheme.to_s.upcase, default).new(scheme, *parts)
  end
end

require "uri/escaping"

module Kernel
  module_function

  def URI(value)
    return value if URI::Generic === value

    text = Kernel.__try_str(value) or Kernel.raise ArgumentError, "bad argument (expected URI object or URI string)"
    URI.parse(text)
  end
end
