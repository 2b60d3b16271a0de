require "erb/escape"

module ERB::Util
  include ERB::Escape

  def url_encode(value) = CGI.escapeURIComponent(value.to_s)
  alias u url_encode
  alias h html_escape
  module_function :html_escape, :h, :url_encode, :u
end
