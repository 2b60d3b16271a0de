module Kernel
  module_function

  def require(feature)
    feature = File.path(feature)
    name = feature.delete_suffix(".rb")
    return false if %w[set enumerator thread rational complex fiber].include?(name) || $".include?("#{name}.rb")
    return Kernel.__once("#{name}.rb") { Kernel.__run_library(name) } if Kernel.__library?(name)

    path = Kernel.__find_source("#{name}.rb") or Kernel.raise LoadError.__for(feature)
    Kernel.__once(path) { Kernel.__run_file(path) }
  end

  def require_relative(feature)
    directory = Kernel.__dir__ or Kernel.raise LoadError, "cannot infer basepath"
    Kernel.require(File.expand_path(feature, directory))
  end

  def load(file)
    file = File.path(file)
    found = Kernel.__resolve_source(file) ? file : Kernel.__find_source(file)
    Kernel.__run_file(found || Kernel.raise(LoadError.__for(file)))
    true
  end

  def autoload(name, file) = Object.autoload(name, file)
  def autoload?(name) = Object.autoload?(name)

  def __dir__
    file = Kernel.__caller_file
    File.dirname(Kernel.__resolve_source(file) || file) if file
  end

  def __find_source(file)
    return Kernel.__resolve_source(file) if file.start_with?("/", "./", "../")

    $:.each do |directory|
      path = Kernel.__resolve_source(File.join(directory, file))
      return path if path
    end
    nil
  end

  # Yields unless `feature` is loaded or being loaded, and says whether it did.
  def __once(feature)
    loading = ($__loading ||= [])
    return false if $".include?(feature) || loading.include?(feature)

    begin
      loading << feature
      yield
      $" << feature
      true
    ensure
      loading.delete(feature)
    end
  end
end
