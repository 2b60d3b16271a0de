require "open3"
require_relative "../support/failure"

p `echo hello`, $?.success?, system("exit 3"), $?.exitstatus, system("no-such-program-here")
p IO.popen([{ "WORD" => "a b; c" }, "sh", "-c", 'echo "$WORD"'], &:read)
output, errors, status = Open3.capture3("cat; echo trouble >&2", stdin_data: "in")
p [output, errors, status.exitstatus]
failure { system("false", exception: true) }
failure { spawn("no-such-program-here") }
