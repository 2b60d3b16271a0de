# Requests through middleware, a router and a template.
require "cgi/escape"
require "erb"
require "json"
require "logger"
require "stringio"
require "uri"

scale = Integer(ARGV.fetch(0, 1))

class Application
  include ERB::Util

  ROUTES = [] # rubocop:disable Style/MutableConstant
  ERB.new("<h1><%= h(title) %></h1><% items.each do |item| %><p><%= h(item) %></p><% end %>")
     .def_method(self, "page(title, items)")

  def self.get(path, &handler) = ROUTES << [/\A#{path.gsub(/:(\w+)/, '(?<\1>[^/]+)')}\z/, handler]
  def halt(status) = throw(:halt, [status, {}, []])

  get("/users/:id") { |params| params[:id].to_i.odd? ? JSON.generate(id: params[:id].to_i, admin: false) : halt(403) }
  get("/users/:id/posts/:slug") { |params| page(params[:slug].tr("-", " ").capitalize, params.values) }
  get("/search") { |params| page("Results", params[:q].split.map { |word| "<#{word}>" }) }

  def call(env)
    catch(:halt) do
      ROUTES.each do |pattern, handler|
        found = pattern.match(env["PATH_INFO"]) or next
        params = URI.decode_www_form(env["QUERY_STRING"]).to_h.merge(found.named_captures).transform_keys(&:to_sym)
        return [200, { "content-type" => "text/html" }, [instance_exec(params, &handler)]]
      end
      halt(404)
    end
  end
end

log = StringIO.new
logger = Logger.new(log, formatter: ->(level, _, _, message) { "#{level} #{message}\n" })
measuring = lambda do |env|
  status, headers, body = Application.new.call(env)
  [status, headers.merge("content-length" => body.sum(&:bytesize).to_s), body]
end
logging = ->(env) { measuring.call(env).tap { |status, _| logger.info("#{env["PATH_INFO"]} #{status}") } }

total = (1..(6000 * scale)).sum do |i|
  path = ["/users/#{i / 4}", "/users/#{i}/posts/hello-big-world", "/search", "/missing"][i % 4]
  status, headers, = logging.call("PATH_INFO" => path, "QUERY_STRING" => "q=#{CGI.escape("red & blue #{i}")}&page=2")
  status + headers["content-length"].to_i
end
puts "#{total} #{log.string.size}"
