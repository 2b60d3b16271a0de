# Which options each command takes, and the variants of FileUtils that preset them.
module FileUtils
  OPT_TABLE = singleton_methods(false).filter_map do |name|
    parameters = method(name).parameters
    options = parameters.filter_map { |kind, option| option.to_s if kind == :key }
    options |= %w[noop verbose] if parameters.assoc(:keyrest)
    [name.to_s, options] unless options.empty?
  end.to_h.freeze

  def self.commands = OPT_TABLE.keys
  def self.options = OPT_TABLE.values.flatten.uniq
  def self.options_of(name) = OPT_TABLE[name.to_s].dup
  def self.collect_method(option) = commands.select { |name| have_option?(name, option) }

  def self.have_option?(name, option)
    OPT_TABLE.fetch(name.to_s) { raise ArgumentError, "no such method: #{name}" }.include?(option.to_s)
  end

  variants = { Verbose: { verbose: true }, NoWrite: { noop: true }, DryRun: { noop: true, verbose: true } }
  variants.each do |title, presets|
    variant = const_set(title, Module.new.include(self))
    names = singleton_methods(false) & private_instance_methods(false)
    names.each do |name|
      taken = presets.select { |option, _| OPT_TABLE[name.to_s]&.include?(option.to_s) }
      # What changes files and has no `noop` is skipped.
      is_skipped = presets[:noop] && !taken[:noop] && name.match?(/\A(?:copy_|remove_|cd\z|chdir\z)/)
      variant.define_method(name) do |*args, **options, &block|
        FileUtils.public_send(name, *args, **options, **taken, &block) unless is_skipped
      end
      variant.__send__(:module_function, name)
    end
  end
end
