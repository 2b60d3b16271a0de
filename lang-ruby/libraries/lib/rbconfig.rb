module RbConfig
  major, minor, teeny = RUBY_VERSION.split(".")
  processor, system = RUBY_PLATFORM.split("-")

  # dlr is one binary, so it has none of CRuby's directories.
  CONFIG = {
    "MAJOR" => major, "MINOR" => minor, "TEENY" => teeny, "PATCHLEVEL" => RUBY_PATCHLEVEL.to_s,
    "ruby_version" => "#{major}.#{minor}.0", "RUBY_PROGRAM_VERSION" => RUBY_VERSION, "RUBY_BASE_NAME" => "ruby",
    "ruby_install_name" => "dlr", "RUBY_INSTALL_NAME" => "dlr", "EXEEXT" => "", "DLEXT" => "so", "bindir" => "",
    "arch" => RUBY_PLATFORM, "host" => RUBY_PLATFORM, "host_os" => system, "host_cpu" => processor,
    "target_os" => system, "target_cpu" => processor, "PATH_SEPARATOR" => File::PATH_SEPARATOR, "ENABLE_SHARED" => "no"
  }.dup

  def self.ruby = CONFIG["ruby_install_name"]
end
