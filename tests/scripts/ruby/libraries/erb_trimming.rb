require "erb"

template = "é\n  <%- if true -%>\r\n<% 2.times do |i| %>\nü <%= i %>\n<% end %>\n a <%- end -%>\nz"
p ERB.new(template, trim_mode: "-").result
p ERB.new(template.delete("-\r"), trim_mode: "<>").result, ERB.new(template.delete("-\r"), trim_mode: ">").result
