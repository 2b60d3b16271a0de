require "uri/generic"
require "fileutils"
require "tmpdir"
require "optparse/time"
require "benchmark"

p URI::Generic.name, FileTest.directory?(Dir.tmpdir)
p %w[cp mkdir_p rm_rf cd].map { |name| FileUtils.commands.include?(name) }
p FileUtils.options_of(:mkdir).sort, FileUtils.have_option?(:cd, :noop), FileUtils.have_option?(:rm, :force)
Dir.mktmpdir do |directory|
  Dir.chdir(directory) do
    FileUtils::Verbose.mkdir_p("a/b", mode: 0o755)
    FileUtils::Verbose.touch("f")
    FileUtils::Verbose.cp("f", "g", preserve: true)
    FileUtils::Verbose.cd("a") { p Dir.children(".") }
    FileUtils::DryRun.rm_rf("a")
    FileUtils::DryRun.ln_sf("f", "h")
    FileUtils::NoWrite.rm("f")
    FileUtils::NoWrite.remove_entry("a")
    Class.new { include FileUtils::DryRun }.new.instance_eval { mv "f", "z" }
    p Dir.glob("**/*")
  end
end
OptionParser.new { |parser| parser.on("--at WHEN", Time) { |time| p time } }.parse(["--at", "2020-01-02 03:04 UTC"])
p(((Benchmark::Tms.new(1.0, 2.0, 0.0, 0.0, 4.0) * 3) / 2).real)
OptionParser.new do |parser|
  parser.define_tail("--level N", Integer) { |level| p level }
  p parser.environment("DLR_NO_SUCH_VARIABLE")
end.parse(%w[--level 3])
