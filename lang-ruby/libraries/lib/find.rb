module Find
  module_function

  def find(*roots, ignore_error: true)
    return enum_for(:find, *roots, ignore_error:) unless block_given?

    waiting = roots.map { |root| File.stat(root) && File.path(root).dup }
    while (path = waiting.shift)
      catch(:prune) do
        yield path.dup
        waiting.unshift(*Find.__children(path, ignore_error))
      end
    end
  end

  def prune = throw(:prune)

  def self.__children(path, ignores_errors)
    File.lstat(path).directory? ? Dir.children(path).sort.map { |name| File.join(path, name) } : []
  rescue SystemCallError
    ignores_errors ? [] : raise
  end
end
