require_relative "../support/failure"

failure { File.expand_path("~no-such-user/notes") }
p File.expand_path("./~name", "/base"), File.absolute_path("~name", "/base")
