module Kernel
  # What CRuby has loaded before a script starts.
  PRELOADED_ = %w[complex enumerator fiber rational ruby2_keywords set thread].freeze

  module_function

  def require(feature)
    feature = File.path(feature)
    name = feature.delete_suffix(".rb")
    return false if Kernel.__loaded?(name)
    return Kernel.__once("#{name}.rb") { Kernel.__run_library(name) } if Kernel.__library?(name)

    path = Kernel.__find_source("#{name}.rb")
    return Kernel.__once(path) { Kernel.__run_file(path) } if path
    return false if $".include?(feature)

    Kernel.__host_module?(name.tr("/", ".")) ? Kernel.__once(name) { nil } : Kernel.raise(LoadError.__for(feature))
  end

  def require_relative(feature)
    file = Kernel.__caller_file or Kernel.raise LoadError, "cannot infer basepath"
    file = Kernel.__resolve_source(file) || File.expand_path(file)
    Kernel.require(File.absolute_path(feature, File.dirname(file)))
  end

  def load(file, wrapper = false)
    file = File.path(file)
    path = Kernel.__find_source(file) || (file if Kernel.__resolve_source(file)) or Kernel.raise LoadError.__for(file)
    return Kernel.__run_file(path) || true unless wrapper

    wrapper = Module.new unless Module === wrapper && !(Class === wrapper)
    Kernel.__run_file(path, wrapper, Kernel.__main.clone.extend(wrapper).__wrap_in(wrapper))
    true
  end

  def gem(name, *requirements) = Gem::Specification.find_by_name(name, *requirements) && true

  def autoload(name, file) = Kernel.__caller_module.autoload(name, file)
  def autoload?(name, inherits = true) = Kernel.__caller_module.autoload?(name, inherits)

  def __dir__
    file = Kernel.__caller_file
    File.dirname(Kernel.__resolve_source(file) || file) if file
  end

  def __explicit?(file) = file.start_with?("/", "./", "../", "~")
  def __load_path = $:.map { |directory| File.path(directory) }

  # The absolute path of `file`. A link to it is not followed, but one to a directory on the load path is.
  def __find_source(file)
    return Kernel.__named_source(file) if Kernel.__explicit?(file)

    Kernel.__load_path.each do |directory|
      path = File.join(directory, file)
      found = Kernel.__resolve_source(path) or next
      return File.basename(found) == File.basename(path) ? found : Kernel.__named_source(path)
    end
    nil
  end

  def __named_source(file)
    file = File.expand_path(file) if file.start_with?("~")
    found = Kernel.__resolve_source(file)
    found && File.absolute_path(file)
  rescue Errno::EACCES
    found
  end

  # The loaded features that have the same last name as `file`. Scripts may change `$"`, so the index keeps a copy.
  def __features_like(file)
    unless $" == $__indexed_features
      $__indexed_features = []
      $__features_by_name = {}
      $".each { |feature| Kernel.__index_feature(feature) }
    end
    $__features_by_name[File.basename(file)] || []
  end

  def __index_feature(feature)
    $__indexed_features << feature
    ($__features_by_name[File.basename(feature)] ||= []) << File.path(feature)
  end

  def __feature?(path) = !path.nil? && Kernel.__features_like(path).include?(path)

  def __loaded?(name)
    file = "#{name}.rb"
    alike = Kernel.__features_like(file)
    return true if PRELOADED_.include?(name) || alike.include?(file) && !file.start_with?("./", "../")
    return false if Kernel.__explicit?(name)

    ending = "/#{file}"
    loaded = alike.select { |feature| feature.end_with?(ending) }
    return false if loaded.empty?
    return true if loaded.any? { |feature| $:.include?(feature.delete_suffix(ending)) }

    Kernel.__load_path.any? { |directory| loaded.include?(Kernel.__named_source(File.join(directory, file))) }
  end

  # Whether `feature` is loaded, or this thread is loading it.
  def __provided?(feature)
    name = feature.delete_suffix(".rb")
    path = Kernel.__library?(name) ? "#{name}.rb" : Kernel.__find_source("#{name}.rb")
    Kernel.__loaded?(name) || Kernel.__feature?(path) || Thread.current.equal?($__loaders&.[](path))
  end

  # Yields unless the file at `path` is loaded or this thread is loading it, and says whether it did.
  def __once(path)
    loaders = ($__loaders ||= {})
    if Thread.current.equal?(loaders[path])
      return Kernel.__warn_verbosely("loading in progress, circular require considered harmful - #{path}") || false
    end

    Thread.__wait { !loaders.key?(path) } if loaders.key?(path)
    real = Kernel.__resolve_source(path) || path
    return false if Kernel.__feature?(path) || Kernel.__feature?(($__real_paths ||= {})[real])

    begin
      loaders[path] = Thread.current
      yield
      $" << ($__real_paths[real] = path)
      Kernel.__index_feature(path)
      true
    ensure
      loaders.delete(path)
    end
  end

  def __prepare_load_path(directories)
    def directories.resolve_feature_path(feature)
      path = Kernel.__find_source("#{File.path(feature).delete_suffix(".rb")}.rb")
      [:rb, path] if path
    end
  end
end
