module Benchmark
  CAPTION = "      user     system      total        real\n".freeze
  FORMAT = "%10.6u %10.6y %10.6t %10.6r\n".freeze

  Tms = Struct.new(:utime, :stime, :cutime, :cstime, :real, :label) do
    def total = utime + stime + cutime + cstime
    def to_s = format
    def add(&) = self + Benchmark.measure(&)

    %i[+ - * /].each do |operator|
      define_method(operator) do |other|
        Tms.new(*Array.new(5) { |index| self[index].public_send(operator, Tms === other ? other[index] : other) }, "")
      end
    end

    def format(template = FORMAT)
      values = { "u" => utime, "y" => stime, "U" => cutime, "Y" => cstime, "t" => total, "r" => real }
      template.gsub(/(%[-+.\d]*)([uyUYtrn])/) do
        $2 == "n" ? Kernel.format("#{$1}s", label) : Kernel.format($2 == "r" ? "(#{$1}f)" : "#{$1}f", values[$2])
      end
    end
  end

  Report = Struct.new(:width, :template, :list) do
    def report(label = "", &)
      print label.ljust(width)
      list.push(Benchmark.measure(label, &)).last.tap { |times| print times.format(template) }
    end
    alias_method :item, :report
  end

  Job = Struct.new(:list) do
    def report(label = "", &block)
      raise ArgumentError, "no block" unless block

      tap { list << [label.to_s, block] }
    end
    alias_method :item, :report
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

  def bm(width = 0, *labels, &) = Benchmark.benchmark(CAPTION, width, FORMAT, *labels, &)

  # The block may return more times, such as totals, which are printed with `labels`.
  def benchmark(caption = "", width = nil, template = nil, *labels)
    report = Report.new((width || 0) + 1, template || FORMAT, [])
    print " " * report.width, caption unless caption.empty?
    extra = yield report
    (Array === extra ? extra.grep(Tms) : []).each do |times|
      print (labels.shift || times.label || "").ljust(report.width - 1), times.format(report.template)
    end
    report.list
  end

  # Runs everything once as a rehearsal, and then again.
  def bmbm(width = 0)
    jobs = Job.new([]).tap { |job| yield job }.list
    width = [width, *jobs.map { |label, _| label.size }].max + 1
    rehearsal, final = Array.new(2) { Report.new(width, FORMAT, []) }
    puts "Rehearsal ".ljust(width + CAPTION.size, "-")
    total = jobs.sum { |label, block| rehearsal.report(label, &block).total }
    print " total: #{Kernel.format("%.6f", total)}sec\n\n".rjust(width + CAPTION.size + 2, "-"), " " * width, CAPTION
    jobs.map do |label, block|
      GC.start
      final.report(label, &block)
    end
  end
end
