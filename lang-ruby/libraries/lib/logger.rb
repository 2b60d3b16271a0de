require "monitor"

class Logger
  VERSION = "1.7.0".freeze

  class Error < RuntimeError; end

  module Severity
    DEBUG = 0
    INFO = 1
    WARN = 2
    ERROR = 3
    FATAL = 4
    UNKNOWN = 5

    def self.coerce(level)
      return level if Integer === level

      %w[debug info warn error fatal unknown].index(level.to_s.downcase) or
        raise ArgumentError, "invalid log level: #{level}"
    end
  end
  include Severity

  SEV_LABEL = %w[DEBUG INFO WARN ERROR FATAL ANY].freeze

  class Formatter
    Format = "%.1s, [%s #%d] %5s -- %s: %s\n".freeze
    DatetimeFormat = "%Y-%m-%dT%H:%M:%S.%6N".freeze

    attr_accessor :datetime_format

    def call(severity, time, progname, message)
      format(Format, severity, format_datetime(time), process_id, severity, progname, msg2str(message))
    end

    private

    def format_datetime(time) = time.strftime(@datetime_format || DatetimeFormat)

    # A host may keep it from the script.
    def process_id
      Process.pid
    rescue SystemCallError
      0
    end

    def msg2str(message)
      case message
      when String then message
      when Exception then "#{message.message} (#{message.class})\n#{message.backtrace&.join("\n")}"
      else message.inspect
      end
    end
  end

  attr_accessor :progname, :formatter

  def initialize(device, shift_age = 0, shift_size = 1_048_576, level: DEBUG, progname: nil, formatter: nil,
                 datetime_format: nil, **options)
    self.level = level
    @progname = progname
    @formatter = formatter
    @default_formatter = Formatter.new
    self.datetime_format = datetime_format
    @logdev = LogDevice.new(device, shift_age:, shift_size:, **options) unless device.nil? || device == File::NULL
  end

  def level = @overrides&.[](Fiber.current) || @level
  alias sev_threshold level

  def level=(level)
    @level = Severity.coerce(level)
  end
  alias sev_threshold= level=

  def with_level(level)
    previous = (@overrides ||= {}.compare_by_identity)[Fiber.current]
    @overrides[Fiber.current] = Severity.coerce(level)
    yield
  ensure
    previous ? @overrides[Fiber.current] = previous : @overrides.delete(Fiber.current)
  end

  def datetime_format = @default_formatter.datetime_format

  def datetime_format=(format)
    @default_formatter.datetime_format = format
  end

  def add(severity, message = nil, progname = nil)
    severity ||= UNKNOWN
    return true if @logdev.nil? || severity < level

    progname = @progname if progname.nil?
    message, progname = block_given? ? [yield, progname] : [progname, @progname] if message.nil?
    @logdev.write(format_message(format_severity(severity), Time.now, progname, message))
    true
  end
  alias log add

  %i[debug info warn error fatal].each_with_index do |name, severity|
    define_method(name) { |progname = nil, &message| add(severity, nil, progname, &message) }
    define_method(:"#{name}?") { level <= severity }
    define_method(:"#{name}!") { self.level = severity }
  end

  def unknown(progname = nil, &) = add(UNKNOWN, nil, progname, &)
  def <<(text) = @logdev&.write(text)
  def close = @logdev&.close
  def reopen(device = nil) = tap { @logdev&.reopen(device) }

  private

  def format_severity(severity) = SEV_LABEL[severity] || "ANY"
  def format_message(*details) = (@formatter || @default_formatter).call(*details)
end

require "logger/log_device"
