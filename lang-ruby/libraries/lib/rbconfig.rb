module RbConfig
  major, minor, teeny = RUBY_VERSION.split(".")
  CONFIG = {
    "MAJOR" => major, "MINOR" => minor, "TEENY" => teeny, "ruby_version" => RUBY_VERSION,
    "ruby_install_name" => "dlr", "RUBY_INSTALL_NAME" => "dlr", "EXEEXT" => "",
    "host_os" => RUBY_PLATFORM, "host_cpu" => RUBY_PLATFORM
  }.freeze
end
