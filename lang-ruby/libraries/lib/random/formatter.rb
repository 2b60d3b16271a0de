module Random::Formatter
  ALPHANUMERIC = [*"A".."Z", *"a".."z", *"0".."9"].freeze

  def random_bytes(count = nil) = bytes(count ? Kernel.__to_int(count) : 16)
  def hex(count = nil) = random_bytes(count).unpack1("H*")
  def base64(count = nil) = [random_bytes(count)].pack("m0")
  def urlsafe_base64(count = nil, padding = false) = base64(count).tr("+/", "-_").delete(padding ? "" : "=")
  def alphanumeric(count = nil, chars: ALPHANUMERIC) = Array.new(count || 16) { chars[random_number(chars.size)] }.join
  def uuid = __uuid(bytes(16), 4)
  alias uuid_v4 uuid

  def uuid_v7
    milliseconds = Process.clock_gettime(Process::CLOCK_REALTIME, :millisecond)
    __uuid([milliseconds].pack("Q>")[2..] + bytes(10), 7)
  end

  private

  def __uuid(bytes, version)
    bytes.setbyte(6, (bytes.getbyte(6) & 0x0f) | (version << 4))
    bytes.setbyte(8, (bytes.getbyte(8) & 0x3f) | 0x80)
    bytes.unpack("H8H4H4H4H12").join("-")
  end
end

Random.extend(Random::Formatter)
