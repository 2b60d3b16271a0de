require "uri"
require "cgi/escape"
require "pathname"
require_relative "../support/failure"

address = URI("https://me:secret@example.com:8443/a/b?x=1&y=%20#top")
p address, %i[scheme userinfo host port path query fragment request_uri].map { |part| address.public_send(part) }
p ["../c", "/d?e", "//other/f", "#g", "."].map { |link| URI.join("http://example.com/a/b/c", link).to_s }
p URI::HTTP.build(host: "example.com", path: "/p", query: URI.encode_www_form(q: "a b&c", n: [1, 2])).to_s
p URI.decode_www_form("a=1+2&b=%C3%A9"), URI.encode_uri_component("a b/é"), URI("mailto:a@example.com").to
p URI("HTTP://Example.com").normalize.to_s, URI("a/b").relative?, URI("http://[::1]:80/").hostname
failure { URI("http://a b") }
p CGI.escapeHTML(%(<a href="x">'&)), CGI.unescapeHTML("&lt;&#233;&#x41;&amp;")
p CGI.escape("a b+é"), CGI.unescape("a+%C3%A9")

path = Pathname("/usr/lib") / "ruby" + "../x.tar.gz"
p path, path.basename(".gz"), path.extname, path.parent, path.each_filename.to_a, path.sub_ext(".xz"), path.ascend.to_a
p Pathname("a/./b/../c//").cleanpath, path.relative_path_from(Pathname("/usr/share")), Pathname("a").join("b", "/c")
p URI::RFC2396_PARSER.regexp.values_at(:UNSAFE, :ESCAPED).map { |pattern| "a b%2F".scan(pattern) }
