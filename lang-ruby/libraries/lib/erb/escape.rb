require "cgi/escape"

class ERB
  module Escape
    module_function

    def html_escape(value) = CGI.escapeHTML(String === value ? value : value.to_s)
  end
end
