require "ipaddr/text"
require "socket"

# An IPv4 or IPv6 address with a mask.
class IPAddr
  include Comparable

  class Error < ArgumentError; end
  class InvalidAddressError < Error; end
  class AddressFamilyError < Error; end
  class InvalidPrefixError < InvalidAddressError; end

  IN4MASK = (1 << 32) - 1
  IN6MASK = (1 << 128) - 1
  # By the bits in an address.
  FAMILIES = { 32 => Socket::AF_INET, 128 => Socket::AF_INET6 }.freeze
  private_constant :FAMILIES

  attr_reader :family, :zone_id

  def self.new_ntoh(bytes) = new(ntop(bytes))

  def self.ntop(bytes)
    raise AddressFamilyError, "unsupported address family" unless FAMILIES.key?(bytes.bytesize * 8)

    Text.full(bytes.unpack1("H*").hex, bytes.bytesize * 8)
  end

  def initialize(address = "::", family = 0)
    if String === address
      read(address)
      raise AddressFamilyError, "address family mismatch" unless [0, @family].include?(family)
    else
      raise AddressFamilyError, "address family must be specified" if family == 0
      raise AddressFamilyError, "unsupported address family: #{family}" unless FAMILIES.value?(family)

      @family = family
      @mask_addr = all_ones
      set(address.to_i)
    end
  end

  def to_i = @addr
  def to_string = "#{Text.full(@addr, bits)}#{zone_id}"
  def to_s = ipv4? ? to_string : "#{Text.short_ipv6(@addr)}#{zone_id}"
  def inspect = "#<#{self.class}: IPv#{ipv4? ? 4 : 6}:#{to_string}/#{netmask}>"
  def cidr = "#{self}/#{prefix}"
  def as_json(*) = prefix == bits ? to_s : cidr
  def to_json(*) = "\"#{as_json}\""
  def hton = [@addr.to_s(16).rjust(bits / 4, "0")].pack("H*")
  def netmask = Text.full(@mask_addr, bits)
  def wildcard_mask = Text.full(all_ones ^ @mask_addr, bits)
  def prefix = bits - (all_ones ^ @mask_addr).bit_length

  def prefix=(length)
    Integer === length ? mask!(length) : raise(InvalidPrefixError, "prefix must be an integer")
  end

  def ipv4? = bits == 32
  def ipv6? = bits == 128
  def ipv4_mapped? = ipv6? && @addr >> 32 == 0xffff
  def ipv4_compat? = ipv6? && @addr.between?(2, IN4MASK)
  def loopback? = within?("127.0.0.0/8", "::1")
  def private? = within?("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
  def link_local? = within?("169.254.0.0/16", "fe80::/10")

  def native
    return self unless ipv4_mapped? || ipv4_compat?

    self.class.new(@addr & IN4MASK, Socket::AF_INET).mask([prefix - 96, 0].max)
  end

  def ipv4_mapped
    raise InvalidAddressError, "not an IPv4 address: #{self}" unless ipv4?

    self.class.new("::ffff:#{self}/#{prefix + 96}")
  end

  def reverse
    ipv4? ? "#{hton.bytes.reverse.join(".")}.in-addr.arpa" : "#{hton.unpack1("H*").reverse.chars.join(".")}.ip6.arpa"
  end

  def &(other) = clone.set(@addr & coerced(other).to_i)
  def |(other) = clone.set(@addr | coerced(other).to_i)
  def >>(other) = clone.set(@addr >> other)
  def <<(other) = clone.set((@addr << other) & all_ones)
  def ~ = clone.set(@addr ^ all_ones)
  def +(other) = clone.set(@addr + other)
  def -(other) = clone.set(@addr - other)
  def succ = self + 1
  def mask(length) = clone.mask!(length)
  def to_range = self.class.new(first_number, family)..self.class.new(last_number, family)

  def include?(other)
    other = coerced(other)
    other.family == family && first_number <= other.first_number && other.last_number <= last_number
  end
  alias === include?

  def <=>(other)
    other = coerced(other)
    @addr <=> other.to_i if other.family == family
  rescue StandardError
    nil
  end

  def ==(other) = !other.nil? && (self <=> other) == 0
  def eql?(other) = other.instance_of?(self.class) && hash == other.hash && self == other
  def hash = [@addr, @mask_addr, zone_id, family].hash

  protected

  def first_number = @addr & @mask_addr
  def last_number = @addr | (all_ones ^ @mask_addr)

  def set(number)
    Text.refuse(number) unless number.between?(0, all_ones)
    @addr = number
    self
  end

  def mask!(length)
    length = prefix_of(length) if String === length
    raise InvalidPrefixError, "invalid length #{length}" unless length.between?(0, bits)

    @mask_addr = all_ones ^ (all_ones >> length)
    set(first_number)
  end

  private

  def bits = FAMILIES.key(family)
  def all_ones = (1 << bits) - 1
  def coerced(other) = IPAddr === other ? other : self.class.new(other, String === other ? 0 : family)

  def within?(*networks)
    host = ipv4_mapped? ? IPAddr.new(@addr & IN4MASK, Socket::AF_INET) : IPAddr.new(@addr, family)
    networks.any? { |network| IPAddr.new(network).include?(host) }
  end

  def read(text)
    address, length = text.split("/", 2)
    address = address.to_s.sub(/\A\[(.*:.*)\]\z/, '\1')
    @zone_id = address.slice!(/%\w+\z/) if address.include?(":")
    @addr, size = Text.parse(address)
    @family = FAMILIES[size]
    mask!(length || size)
  end

  # `text` is a length, or a mask such as "255.255.0.0".
  def prefix_of(text)
    raise InvalidPrefixError, "leading zeros in prefix" if text.match?(/\A0\d+\z/)
    return text.to_i if text.match?(/\A\d+\z/)

    number, size = Text.parse(text)
    raise InvalidPrefixError, "address family is not same" unless size == bits

    hosts = all_ones ^ number
    hosts.nobits?(hosts + 1) ? bits - hosts.bit_length : raise(InvalidPrefixError, "invalid mask #{text}")
  end
end
