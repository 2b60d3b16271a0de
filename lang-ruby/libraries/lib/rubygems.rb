require "rubygems/deprecate"
require "rubygems/requirement"

# The part of RubyGems that libraries use as they run. No gem is installed: all of them are on the search path.
module Gem
  class LoadError < ::LoadError; end
  class MissingSpecError < LoadError; end

  class Specification
    def self.find_all_by_name(*) = []

    def self.find_by_name(name, *)
      raise MissingSpecError, "Could not find '#{name}' (dlr has no installed gems; put it on the search path)"
    end
  end

  class << self
    def ruby_version = Version.new(RUBY_VERSION)
    def ruby_engine = RUBY_ENGINE
    def ruby = RbConfig.ruby
    def win_platform? = RUBY_PLATFORM.match?(/mswin|mingw|windows/)
    def java_platform? = false
    def path = []
    def default_dir = "/usr/local/lib/ruby/gems/#{RbConfig::CONFIG["ruby_version"]}"
    def loaded_specs = {}
    def try_activate(_path) = false

    def find_files(pattern, searches_load_path = true)
      return [] unless searches_load_path

      $:.flat_map { |directory| Dir.glob("#{File.expand_path(pattern, directory)}{,.rb}") }.select { File.file?(_1) }
    end
    alias find_latest_files find_files

    def const_missing(name)
      raise NameError.new("uninitialized constant Gem::#{name} (dlr does not have this part of RubyGems)", name)
    end
  end
end
