module Benchmark
  CAPTION = "      user     system      total        real\n".freeze
  FORMAT = "%10.6u %10.6y %10.6t %10.6r\n".freeze

  Tms = Struct.new(:utime, :stime, :cutime, :cstime, :real, :label) do
    def total = utime + stime + cutime + cstime
    def to_s = format
    def +(other) = Tms.new(*to_a.first(5).zip(other.to_a).map(&:sum))

    def format(template = FORMAT)
      values = { "u" => utime, "y" => stime, "U" => cutime, "Y" => cstime, "t" => total, "r" => real }
      template.gsub(/(%[-+.\d]*)([uyUYtrn])/) do
        $2 == "n" ? Kernel.format("#{$1}s", label) : Kernel.format($2 == "r" ? "(#{$1}f)" : "#{$1}f", values[$2])
      end
    end
  end

  Report = Struct.new(:width, :list) do
    def report(label = "", &)
      print label.ljust(width)
      list.push(Benchmark.measure(label, &)).last.tap { |times| print times.format }
    end
  end

  module_function

  def realtime
    start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    yield
    Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
  end

  def ms(&) = Benchmark.realtime(&) * 1000

  def measure(label = "", &)
    before = Process.times
    real = Benchmark.realtime(&)
    Tms.new(*Process.times.to_a.zip(before.to_a).map { |now, earlier| now - earlier }, real, label)
  end

  def bm(width = 0, *)
    print " " * (width + 1), CAPTION
    Report.new(width + 1, []).tap { |report| yield report }.list
  end
end
