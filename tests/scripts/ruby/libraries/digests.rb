require "digest"
require "base64"
require "securerandom"
require_relative "../support/failure"

[Digest::MD5, Digest::SHA1, Digest::SHA256, Digest::SHA384, Digest::SHA512].each { |kind| puts kind.hexdigest("abc") }
running = Digest::SHA256.new << "a"
copy = running.dup.update("bc")
p copy == Digest::SHA256.hexdigest("abc"), running.base64digest, running.reset.hexdigest[0, 8], running.block_length

p Base64.encode64("x" * 50), Base64.strict_encode64("é?"), Base64.urlsafe_encode64("\xfb\xff", padding: false)
p Base64.decode64("YW Jj\n"), Base64.urlsafe_decode64("-_8")
failure { Base64.strict_decode64("YQ") }

p SecureRandom.hex(4).match?(/\A\h{8}\z/), SecureRandom.uuid.match?(/\A\h{8}-\h{4}-4\h{3}-[89ab]\h{3}-\h{12}\z/)
p SecureRandom.alphanumeric(5).size, (1..6).cover?(SecureRandom.random_number(1..6))
p SecureRandom.bytes(16) == SecureRandom.bytes(16)
