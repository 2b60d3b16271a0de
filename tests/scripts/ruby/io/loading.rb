require_relative "../support/failure"

p require_relative("support/counted"), require_relative("support/counted.rb"), $loads
p load(File.join(__dir__, "support/counted.rb")), $loads, defined?(file_local)
$LOAD_PATH << File.join(__dir__, "support")
autoload :Deferred, "deferred"
p require("counted"), Deferred::VALUE
failure { require "no_such_library" }
