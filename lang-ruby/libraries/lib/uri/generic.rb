require "uri/common"

module URI
  class Generic
    include URI

    DEFAULT_PORT = nil
    COMPONENT = %i[scheme userinfo host port registry path opaque query fragment].freeze

    attr_reader :scheme, :user, :password, :host, :port, :path, :opaque, :query, :fragment

    def self.default_port = self::DEFAULT_PORT
    def self.component = self::COMPONENT

    def self.build(parts)
      parts = (component - (equal?(Generic) ? [] : [:scheme])).zip(parts).to_h if Array === parts
      made = new((name.split("::").last.downcase unless equal?(Generic)), nil, nil, nil, nil, "", nil, nil, nil)
      (Generic::COMPONENT - [:registry]).each { |key| made.public_send(:"#{key}=", parts[key]) if parts[key] }
      made
    end

    def initialize(scheme, userinfo, host, port, _registry, path, opaque, query, fragment, *)
      @scheme = scheme&.downcase
      @user, @password = userinfo&.split(":", 2)
      @host = host
      @port = port.to_s.empty? ? default_port : port.to_i
      @path = path
      @opaque = opaque
      self.query = query
      @fragment = fragment
    end

    def default_port = self.class.default_port
    def component = self.class.component
    def parser = DEFAULT_PARSER
    def registry = nil
    def userinfo = user && [user, *password].join(":")
    def decoded_user = user && URI.decode_uri_component(user)
    def decoded_password = password && URI.decode_uri_component(password)
    def hostname = host&.delete_prefix("[")&.delete_suffix("]")
    def absolute? = !scheme.nil?
    alias absolute absolute?
    def relative? = !absolute?
    def hierarchical? = !path.nil?

    def select(*names)
      return names.map { |name| public_send(name) } if (names - component).empty?

      raise ArgumentError, "expected of components of #{self.class} (#{component.join(", ")})"
    end

    def scheme=(scheme)
      @scheme = checked(scheme, /\A[a-z][-a-z\d+.]*\z/i, "scheme")&.downcase
    end

    def userinfo=(userinfo)
      self.user, self.password = Array === userinfo ? userinfo : userinfo&.split(":", 2)
    end

    def user=(user)
      @user = checked(user, %r{\A[^\s@/:?#]*\z}, "user")
    end

    def password=(password)
      @password = checked(password, %r{\A[^\s@/?#]*\z}, "password")
    end

    def host=(host)
      @host = checked(host, %r{\A(?:\[[\h:.v]+\]|[^\s@/:?#\[\]]*)\z}, "host")
    end

    def hostname=(name)
      is_ipv6 = name&.include?(":") && !name.start_with?("[")
      self.host = is_ipv6 ? "[#{name}]" : name
    end

    def port=(port)
      @port = checked(port&.to_s, /\A\d*\z/, "port")&.then { |digits| digits.to_i unless digits.empty? }
    end

    def path=(path)
      form = scheme && host ? %r{\A(?:/[^\s?#]*)?\z} : /\A[^\s?#]*\z/
      @path = checked(path, form, scheme ? "absolute path" : "relative path")
    end

    def opaque=(opaque)
      @opaque = checked(opaque, /\A[^\s#]*\z/, "opaque")
    end

    def query=(query)
      @query = query && DEFAULT_PARSER.escape(query.delete("\t\r\n"), /[^!$-&(-;=?-~]/).force_encoding(query.encoding)
    end

    def fragment=(fragment)
      escaped = fragment && DEFAULT_PARSER.escape(fragment.delete("\t\r\n"), /[^!-~]/)
      @fragment = escaped&.force_encoding(fragment.encoding)
    end

    def to_s
      authority = "#{"//" if host || scheme == "file"}#{"#{userinfo}@" if userinfo}#{host_and_port}"
      body = opaque || "#{authority}#{path}#{"?#{query}" if query}"
      "#{"#{scheme}:" if scheme}#{body}#{"##{fragment}" if fragment}"
    end
    alias to_str to_s

    def inspect = "#<#{self.class} #{self}>"
    def normalize = dup.tap(&:normalize!)

    def normalize!
      @path = "/" if path == ""
      @host = host&.downcase
    end

    def ==(other) = other.instance_of?(self.class) && normalize.to_s == other.normalize.to_s
    def eql?(other) = other.instance_of?(self.class) && to_s == other.to_s
    def hash = to_s.hash

    def merge(other)
      other = URI(other)
      return other if other.absolute?
      raise BadURIError, "both URI are relative" if relative?

      authority = other.host ? other : self
      is_here = other.host.nil? && other.path.empty?
      folder = other.host || other.path.start_with?("/") ? "" : path.to_s[%r{.*/}] || "/"
      new_path = is_here ? path : without_dots(folder + other.path)
      new_query = other.query || (query if is_here)
      URI.for(scheme, authority.userinfo, authority.host, authority.port, nil, new_path, nil, new_query, other.fragment)
    end
    alias + merge

    def route_from(base)
      base = URI(base)
      return self unless scheme == base.scheme
      unless [userinfo, host&.downcase, port] == [base.userinfo, base.host&.downcase, base.port]
        return URI(to_s.delete_prefix("#{scheme}:"))
      end

      route = path == base.path && (query || !base.query) ? "" : relative_path(base.path)
      Generic.new(nil, nil, nil, nil, nil, route, nil, (query unless route.empty? && query == base.query), fragment)
    end
    alias - route_from
    def route_to(other) = URI(other).route_from(self)

    private

    def host_and_port = "#{host}#{":#{port}" if port && port != default_port}"

    def checked(value, form, name)
      unless value.nil? || value.match?(form)
        raise InvalidComponentError, "bad component(expected #{name} component): #{value}"
      end

      value
    end

    def without_dots(path)
      segments = path.split("/", -1)
      segments << "" if %w[. ..].include?(segments.last)
      kept = []
      segments.each do |name|
        kept.pop if name == ".." && kept.size > 1
        kept << name unless %w[. ..].include?(name)
      end
      kept.join("/")
    end

    def relative_path(base)
      *folders, name = path.split("/", -1)
      others = base.split("/", -1)[...-1]
      shared = folders.zip(others).take_while { |own, other| own == other }.size
      route = [*[".."] * (others.size - shared), *folders.drop(shared), name].join("/")
      route.empty? ? "./" : route
    end
  end

  class HTTP < Generic
    DEFAULT_PORT = 80
    COMPONENT = %i[scheme userinfo host port path query fragment].freeze

    def request_uri = path && "#{"/" unless path.start_with?("/")}#{path}#{"?#{query}" if query}"
    def authority = host_and_port
    def origin = "#{scheme}://#{authority}"
  end

  class HTTPS < HTTP
    DEFAULT_PORT = 443
  end

  class WS < HTTP; end
  class WSS < HTTPS; end
  class File < Generic; end

  class FTP < Generic
    DEFAULT_PORT = 21
  end

  class LDAP < Generic
    DEFAULT_PORT = 389
  end

  class MailTo < Generic
    label = /[a-z\d](?:[-a-z\d]{0,61}[a-z\d])?/i
    EMAIL_REGEXP = %r{\A[-\w.!\#$%&'*+/=?^`{|}~]+@#{label}(?:\.#{label})*\z}

    def to = opaque.to_s.partition("?").first
    def headers = opaque.to_s.partition("?").last.split("&").map { |header| header.split("=", 2) }
  end

  [HTTP, HTTPS, WS, WSS, File, FTP, LDAP, MailTo].each { |kind| register_scheme(kind.name.split("::").last, kind) }
end
