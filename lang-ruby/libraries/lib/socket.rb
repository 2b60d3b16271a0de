# dlr has no sockets. This loads, so that a library that only may use them does too, and raises when one is used.
class SocketError < StandardError; end

class BasicSocket < IO
  def self.new(*) = raise(NotImplementedError, "dlr has no sockets")
end

class Socket < BasicSocket
  # The families that IPAddr tells apart, by Linux's numbers.
  AF_UNSPEC = 0
  AF_INET = 2
  AF_INET6 = 10

  %i[getaddrinfo gethostname getnameinfo ip_address_list pair tcp unix].each do |name|
    define_singleton_method(name) { |*| BasicSocket.new }
  end
end

class IPSocket < BasicSocket; end
class TCPSocket < IPSocket; end
class TCPServer < TCPSocket; end
class UDPSocket < IPSocket; end
class UNIXSocket < BasicSocket; end
class UNIXServer < UNIXSocket; end
