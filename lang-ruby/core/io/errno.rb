class SystemCallError
  def initialize(detail = nil) = super([__words, detail].compact.join(" - "))
  def errno = (self.class::Errno if self.class.const_defined?(:Errno, false))
  def __words = "unknown error"
end

class Errno::ENOENT
  Errno = 2
  def __words = "No such file or directory"
end

class Errno::EACCES
  Errno = 13
  def __words = "Permission denied"
end

class Errno::EEXIST
  Errno = 17
  def __words = "File exists"
end

class Errno::ENOTDIR
  Errno = 20
  def __words = "Not a directory"
end

class Errno::EISDIR
  Errno = 21
  def __words = "Is a directory"
end

class Errno::EINVAL
  Errno = 22
  def __words = "Invalid argument"
end

class Errno::EPIPE
  Errno = 32
  def __words = "Broken pipe"
end

class Errno::ENOTEMPTY
  Errno = 39
  def __words = "Directory not empty"
end
