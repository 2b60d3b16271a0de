module File::Constants
  RDONLY = File.__open_flag(:RDONLY)
  WRONLY = File.__open_flag(:WRONLY)
  RDWR = File.__open_flag(:RDWR)
  APPEND = File.__open_flag(:APPEND)
  CREAT = File.__open_flag(:CREAT)
  EXCL = File.__open_flag(:EXCL)
  TRUNC = File.__open_flag(:TRUNC)
  NONBLOCK = File.__open_flag(:NONBLOCK)
  NOFOLLOW = File.__open_flag(:NOFOLLOW)
  NOCTTY = File.__open_flag(:NOCTTY)
  SYNC = File.__open_flag(:SYNC)
  BINARY = 0
  SHARE_DELETE = 0
  LOCK_SH = 1
  LOCK_EX = 2
  LOCK_NB = 4
  LOCK_UN = 8
  FNM_NOESCAPE = 1
  FNM_PATHNAME = 2
  FNM_DOTMATCH = 4
  FNM_CASEFOLD = 8
  FNM_EXTGLOB = 16
  FNM_SYSCASE = 0
end

class File
  def self.stat(path) = Stat.new(path)
  def self.lstat(path) = Stat.allocate.__from(__stat(path, false))

  # The Stat of a path or an IO, or nil.
  def self.__look(file, follows = true)
    return file.stat if IO === file

    facts = __try_stat(file, follows)
    Stat.allocate.__from(facts) if facts
  end

  def self.exist?(path) = !__look(path).nil?
  def self.file?(path) = __look(path)&.file? || false
  def self.directory?(path) = __look(path)&.directory? || false
  def self.symlink?(path) = __look(path, false)&.symlink? || false
  def self.pipe?(path) = __look(path)&.pipe? || false
  def self.socket?(path) = __look(path)&.socket? || false
  def self.chardev?(path) = __look(path)&.chardev? || false
  def self.blockdev?(path) = __look(path)&.blockdev? || false
  def self.sticky?(path) = __look(path)&.sticky? || false
  def self.owned?(path) = __look(path)&.owned? || false
  def self.zero?(path) = __look(path)&.zero? || false
  singleton_class.alias_method :empty?, :zero?
  def self.size?(path) = __look(path)&.size?
  def self.world_readable?(path) = __look(path)&.world_readable?
  def self.world_writable?(path) = __look(path)&.world_writable?
  def self.readable?(path) = __permits?(path, "r")
  def self.writable?(path) = __permits?(path, "w")
  def self.executable?(path) = __permits?(path, "x")
  def self.size(path) = (IO === path ? path.stat : stat(path)).size
  def self.ftype(path) = lstat(path).ftype
  def self.atime(path) = stat(path).atime
  def self.mtime(path) = stat(path).mtime
  def self.ctime(path) = stat(path).ctime
  def self.birthtime(path) = stat(path).birthtime

  def self.identical?(first, second)
    ids = [first, second].map { |file| __look(file)&.then { |facts| [facts.dev, facts.ino] } }
    !ids[0].nil? && ids[0] == ids[1]
  end

  def self.delete(*paths) = paths.each { |path| __remove(path) }.size
  singleton_class.alias_method :unlink, :delete
  def self.chmod(permissions, *paths) = paths.each { |path| __set_permissions(path, permissions) }.size
  def self.chown(user, group, *paths) = paths.each { |path| __set_owner(path, user, group) }.size

  def self.utime(accessed, modified, *paths)
    times = [accessed, modified].map { |time| ((time || Time.now).to_r * 1_000_000_000).to_i }
    paths.each { |path| __set_times(path, *times) }.size
  end

  def self.realpath(path, base = nil) = __canonical(base && !absolute_path?(path) ? join(base, path) : path)

  def self.realdirpath(path, base = nil)
    path = absolute_path(path, base)
    exist?(path) ? realpath(path) : join(realpath(dirname(path)), basename(path))
  end

  def initialize(path, mode = nil, permissions = nil, perm: nil, **options)
    return super(path, mode, **options) if Integer === path

    @__path = File.path(path).dup
    mode = Mode.new(mode, options)
    @__descriptor = File.__open(@__path, mode.flags, permissions || perm || 0o666)
    self.autoclose = true
    __use(mode)
  end

  def size = stat.size
  def lstat = File.lstat(@__path)
  def atime = stat.atime
  def mtime = stat.mtime
  def ctime = stat.ctime
  def chmod(permissions) = File.chmod(permissions, @__path) && 0
  def chown(user, group) = File.chown(user, group, @__path) && 0
  def truncate(length) = @__writes ? IO.__truncate(fileno, length) || 0 : raise(IOError, "not opened for writing")

  def flock(operation)
    is_locked = false
    patience = operation.anybits?(LOCK_NB) ? 0 : nil
    Thread.__poll(patience) { is_locked ||= IO.__try_lock(fileno, operation & ~LOCK_NB) } && 0
  end
end

class File::Stat
  KINDS_ = {
    0o10 => "file", 0o04 => "directory", 0o12 => "link", 0o01 => "fifo", 0o14 => "socket", 0o02 => "characterSpecial",
    0o06 => "blockSpecial"
  }.freeze

  def initialize(path) = __from(File.__stat(path, true))

  def __from(facts)
    @__facts = facts
    self
  end

  def mode = @__facts[0]
  def uid = @__facts[1]
  def gid = @__facts[2]
  def size = @__facts[3]
  def dev = @__facts[4]
  def ino = @__facts[5]
  def nlink = @__facts[6]
  def rdev = @__facts[7]
  def blksize = @__facts[8]
  def blocks = @__facts[9]
  def atime = Time.at(0, @__facts[10], :nsec)
  def mtime = Time.at(0, @__facts[11], :nsec)
  def ctime = Time.at(0, @__facts[12], :nsec)
  def birthtime = Time.at(0, @__facts[13], :nsec)
  def ftype = KINDS_.fetch(mode >> 12, "unknown").dup
  def file? = ftype == "file"
  def directory? = ftype == "directory"
  def symlink? = ftype == "link"
  def pipe? = ftype == "fifo"
  def socket? = ftype == "socket"
  def chardev? = ftype == "characterSpecial"
  def blockdev? = ftype == "blockSpecial"
  def setuid? = mode.anybits?(0o4000)
  def setgid? = mode.anybits?(0o2000)
  def sticky? = mode.anybits?(0o1000)
  def zero? = size == 0
  def size? = size.nonzero?
  def owned? = uid == Process.euid
  def __permits?(bit) = Process.euid == 0 || mode.anybits?(owned? ? bit << 6 : (gid == Process.egid ? bit << 3 : bit))
  def readable? = __permits?(4)
  def writable? = __permits?(2)
  def executable? = mode.anybits?(0o111) && __permits?(1)
  def world_readable? = (mode & 0o777 if mode.anybits?(4))
  def world_writable? = (mode & 0o777 if mode.anybits?(2))
  def <=>(other) = (mtime <=> other.mtime if File::Stat === other)
  def inspect = "#<File::Stat ino=#{ino}, mode=0#{mode.to_s(8)}, size=#{size}, mtime=#{mtime.inspect}>"
end
