class SystemCallError
  # Given a number, it makes an instance of that number's class.
  def self.new(*args)
    return super unless equal?(SystemCallError)
    raise ArgumentError, "wrong number of arguments (given #{args.size}, expected 1..3)" unless args.size.between?(1, 3)

    detail, number, function = args.size == 1 && Integer === args[0] ? [nil, args[0]] : args
    number &&= Kernel.__to_int(number)
    (number && __class_for(number))&.new(detail, function) || super(detail, number, function)
  end

  def self.===(other)
    return true if super
    return false if equal?(SystemCallError) || !other.respond_to?(:errno)

    const_defined?(:Errno, false) && other.errno == self::Errno
  end

  def initialize(detail = nil, *rest)
    @__errno = rest.shift if instance_of?(SystemCallError)
    words = errno ? SystemCallError.__words(errno) : "unknown error"
    super(detail.nil? ? words : "#{words}#{" @ #{rest[0]}" if rest[0]} - #{Kernel.__to_str(detail)}")
  end

  def errno = @__errno || (self.class::Errno if Integer === self.class.const_get(:Errno))
end

class Errno::EACCES
  Errno = 13
end
