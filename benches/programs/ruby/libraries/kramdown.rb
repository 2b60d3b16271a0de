# Converting Markdown to HTML with kramdown.
require "kramdown"
require_relative "warm"

scale = Integer(ARGV.fetch(0, 1))

text = Array.new(20 * scale) { |i| <<~MARKDOWN }.join("\n")
  ## Section #{i}

  Some *emphasis*, some **strong text**, `code`, and a [link](http://example.com/#{i} "Title").
  It's a "quoted" phrase -- with a dash... and an entity: &copy; <span class="note">inline HTML</span>.

  - first item
  - second item, with _more_ text
    1. nested
    2. and again

  > A quotation, which goes on
  > for two lines.[^n#{i}]

      indented(code) if #{i} < 3

  | Name | Count |
  |------|------:|
  | a    | #{i}  |

  [^n#{i}]: A footnote.
MARKDOWN
measure { Kramdown::Document.new(text).to_html.sum }
