require "ipaddr"

p IPAddr.new(1, Socket::AF_INET6), TCPServer.ancestors.first(4)

network = IPAddr.new("192.168.1.77/24")
p network, network.to_range, network.prefix, network.netmask, network.cidr, network.reverse, network.hton
p network.include?("192.168.1.9"), network === IPAddr.new("192.168.0.0/16"), network.include?("::1")
p network.succ, network | 5, ~network, network.mask(8), network.mask("255.255.0.0"), network.ipv4_mapped
p network == "192.168.1.0", network == nil, network <=> IPAddr.new("::"), { network => 1 }[network.dup]
p IPAddr.new("10.0.0.0/30").to_range.map(&:to_s), IPAddr.new_ntoh("\1\2\3\4".b), IPAddr.new(1, network.family)
%w[:: ::1 1:: 1:0:0:2:0:0:0:3 1:0:2:3:4:5:6:7 [FE80::1%eth0]
   ::ffff:10.0.0.1 ::1.2.3.4 fd00::5/8 127.0.0.9].each do |text|
  address = IPAddr.new(text)
  p [address.to_s, address.to_string, address.native.to_s, address.loopback?, address.private?, address.link_local?]
end
["1.2.3", "1.2.3.256", "01.2.3.4", "1.2.3.4/33", "1.2.3.4/255.0.255.0",
 "1::2::3", "1:2", "", "1.2.3.4\n"].each do |text|
  IPAddr.new(text)
rescue IPAddr::Error => e
  p e.class
end
