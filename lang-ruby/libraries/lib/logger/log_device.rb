# Where a Logger writes: an IO, or a file that it rotates by size or by date.
class Logger::LogDevice
  PERIODS = { "daily" => "%F", "weekly" => "%Y %U", "monthly" => "%Y-%m" }.freeze
  private_constant :PERIODS

  attr_reader :dev, :filename

  def initialize(target, shift_age: nil, shift_size: nil, shift_period_suffix: nil,
                 binmode: false, skip_header: false, **)
    @shift_age = shift_age || 7
    @shift_size = shift_size || 1_048_576
    @suffix = shift_period_suffix || "%Y%m%d"
    @is_binary = binmode
    @has_header = !skip_header
    use(target)
  end

  def write(text)
    try_rotating if @filename
    @dev.write(text)
  rescue StandardError => e
    warn "log writing failed. #{e}"
  end

  def close
    @dev.close
  rescue StandardError
    nil
  end

  def reopen(target = nil)
    target ||= @filename or return self
    close if @filename
    use(target)
    self
  end

  private

  def use(target)
    is_stream = target.respond_to?(:write) && target.respond_to?(:close)
    @filename = is_stream ? nil : target
    is_stream ? @dev = target : open_file(target)
  end

  def open_file(target)
    is_new = !File.exist?(target)
    @dev = File.open(target, @is_binary ? "ab" : "a")
    @dev.sync = true
    @opened = @dev.mtime
    @dev.write("# Logfile created on #{Time.now} by logger.rb/v#{Logger::VERSION}\n") if @has_header && is_new
  end

  def try_rotating
    rotate
  rescue StandardError => e
    warn "log shifting failed. #{e}"
  end

  def rotate
    if Integer === @shift_age
      shift_numbered if @shift_age > 0 && @dev.size > @shift_size
    else
      period = PERIODS.fetch(@shift_age.to_s) { raise ArgumentError, "invalid :shift_age #{@shift_age.inspect}" }
      move_aside("#{@filename}.#{@opened.strftime(@suffix)}") if Time.now.strftime(period) != @opened.strftime(period)
    end
  end

  def shift_numbered
    (@shift_age - 3).downto(0) do |number|
      File.rename("#{@filename}.#{number}", "#{@filename}.#{number + 1}") if File.exist?("#{@filename}.#{number}")
    end
    move_aside("#{@filename}.0")
  end

  def move_aside(name)
    if !(Integer === @shift_age) && File.exist?(name)
      name = "#{name}.#{(1..).find { |number| !File.exist?("#{name}.#{number}") }}"
    end
    close
    File.rename(@filename, name)
    use(@filename)
  end
end
