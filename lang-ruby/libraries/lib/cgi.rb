# Ruby 4.0 keeps only the escaping of its old CGI library.
require "cgi/escape"
