require "erb"
require "logger"
require "stringio"

list = "<% items.each do |item| -%>\n  <%- next if item == 2 -%>\n* <%= item %> <%%= <%# note %>\n<% end -%>\n"
puts ERB.new(list, trim_mode: "-").result_with_hash(items: [1, 2, 3])
title = "<é>"
puts ERB.new("% 2.times do\n<%= ERB::Util.h(title) %>\n% end\n", trim_mode: "%").result(binding)
puts ERB::Util.url_encode("a b/é")

output = StringIO.new
formatter = ->(level, _, name, text) { "#{level} #{name} #{text}\n" }
logger = Logger.new(output, level: :info, progname: "app", formatter:)
logger.debug { raise "not reached" }
logger.info("started")
logger.warn("db") { "slow" }
logger.with_level(:debug) { logger.debug("seen") }
logger.formatter = nil
logger.error(ArgumentError.new("bad"))
puts output.string.sub(/\[.*\]/, "[]")
puts ERB.new("<%= title.size %>").result
