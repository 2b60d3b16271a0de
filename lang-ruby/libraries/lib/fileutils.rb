module FileUtils
  VERSION = "1.8.0".freeze

  def self.__announce(*words) = $stdout.puts(words.join(" "))

  # A step that only prints itself with `verbose`, and is not taken with `noop`.
  def self.__step(command, paths, options)
    paths = Array(paths).flatten.map { |path| File.path(path) }
    __announce(command, *paths) if options[:verbose]
    paths.each { |path| yield path } unless options[:noop]
    paths
  end

  # Yields each source with its target, which is inside `destination` if that is a directory.
  def self.__transfer(command, sources, destination, options)
    is_inside = Array === sources || File.directory?(destination)
    __announce(command, *sources, destination) if options[:verbose]
    __step(command, sources, options.except(:verbose)) do |source|
      target = is_inside ? File.join(destination, File.basename(source)) : File.path(destination)
      if !command.start_with?("ln") && File.identical?(source, target)
        raise ArgumentError, "same file: #{source} and #{target}"
      end

      yield source, target
    end
    nil
  end

  def self.__tolerating(is_forced)
    yield
  rescue StandardError
    raise unless is_forced
  end

  # The permissions that a mode such as `u+x,go=r` makes of those of `path`.
  def self.__permissions(mode, path)
    return mode if Integer === mode

    mode.split(",").inject(File.stat(path).mode & 0o7777) do |bits, clause|
      found = /\A([ugoa]*)([-+=])([rwxX]*)\z/.match(clause) or raise ArgumentError, "invalid file mode: #{mode}"
      masks = { "u" => 0o700, "g" => 0o70, "o" => 7, "a" => 0o777 }
      who = masks.values_at(*(found[1].empty? ? "a" : found[1]).chars).inject(:|)
      letters = found[3].tr("X", File.directory?(path) || bits.anybits?(0o111) ? "x" : "")
      wanted = who & letters.chars.uniq.sum { |letter| { "r" => 0o444, "w" => 0o222, "x" => 0o111 }[letter] }
      { "+" => bits | wanted, "-" => bits & ~wanted, "=" => (bits & ~who) | wanted }[found[2]]
    end
  end

  def self.__walk(path, &)
    Dir.children(path).sort.each { |name| __walk(File.join(path, name), &) } if File.lstat(path).directory?
    yield path
  end

  def self.__preserve(source, target)
    facts = File.stat(source)
    File.utime(facts.atime, facts.mtime, target)
    File.chmod(facts.mode & 0o7777, target)
  end

  module_function

  def pwd = Dir.pwd

  def cd(directory, verbose: nil, &block)
    FileUtils.__announce("cd", directory) if verbose
    Dir.chdir(directory, &block).tap { FileUtils.__announce("cd -") if verbose && block }
  end

  def uptodate?(target, sources)
    File.exist?(target) && sources.none? { |source| File.exist?(source) && File.mtime(source) >= File.mtime(target) }
  end

  def mkdir(paths, mode: nil, **options)
    FileUtils.__step("mkdir#{format(" -m %03o", mode) if mode}", paths, options) do |path|
      Dir.mkdir(path, mode || 0o777)
    end
  end

  def mkdir_p(paths, mode: nil, **options)
    FileUtils.__step("mkdir -p#{format(" -m %03o", mode) if mode}", paths, options) do |path|
      next if File.directory?(path)

      FileUtils.mkdir_p(File.dirname(path), mode:) unless File.dirname(path) == path
      Dir.mkdir(path, mode || 0o777) unless File.directory?(path)
    end
  end

  def rmdir(paths, parents: false, **options)
    FileUtils.__step("rmdir#{" -p" if parents}", paths, options) do |path|
      Dir.rmdir(path)
      if parents && File.dirname(path) != "."
        FileUtils.__tolerating(true) { FileUtils.rmdir(File.dirname(path), parents:) }
      end
    end
  end

  def touch(paths, mtime: nil, nocreate: false, **options)
    FileUtils.__step("touch", paths, options) do |path|
      File.write(path, "", mode: "a") unless nocreate || File.exist?(path)
      File.utime(mtime, mtime, path)
    end
  end

  def copy_stream(source, target) = IO.copy_stream(source, target)

  def copy_file(source, target, preserve = false, *)
    File.open(source, "rb") do |input|
      File.open(target, "wb", input.stat.mode & 0o777) { |output| output.write(input.read(1 << 16)) until input.eof? }
    end
    FileUtils.__preserve(source, target) if preserve
  end

  def copy_entry(source, target, preserve = false, follows_root = false, *)
    return File.symlink(File.readlink(source), target) if File.symlink?(source) && !follows_root
    return FileUtils.copy_file(source, target, preserve) unless File.directory?(source)
    if File.expand_path(target).start_with?("#{File.expand_path(source)}/")
      raise ArgumentError, "cannot copy directory #{source} to itself #{target}"
    end

    Dir.mkdir(target) unless File.directory?(target)
    Dir.each_child(source) { |name| FileUtils.copy_entry(File.join(source, name), File.join(target, name), preserve) }
    FileUtils.__preserve(source, target) if preserve
  end

  def cp(sources, destination, preserve: false, **options)
    FileUtils.__transfer("cp#{" -p" if preserve}", sources, destination, options) do |source, target|
      FileUtils.copy_file(source, target, preserve)
    end
  end

  def cp_r(sources, destination, preserve: false, **options)
    FileUtils.__transfer("cp -r#{"p" if preserve}", sources, destination, options) do |source, target|
      FileUtils.copy_entry(source, target, preserve, true)
    end
  end

  def install(sources, destination, mode: nil, preserve: false, **options)
    command = ["install -c", *("-p" if preserve), *("-m #{Integer === mode ? mode.to_s(8) : mode}" if mode)].join(" ")
    FileUtils.__transfer(command, sources, destination, options) do |source, target|
      FileUtils.mkdir_p(File.dirname(target))
      FileUtils.rm_f(target)
      FileUtils.copy_file(source, target, preserve)
      FileUtils.chmod(mode, target) if mode
    end
  end

  def mv(sources, destination, force: false, **options)
    FileUtils.__transfer("mv#{" -f" if force}", sources, destination, options) do |source, target|
      FileUtils.__tolerating(force) do
        File.directory?(target) && !File.symlink?(target) ? raise(Errno::EEXIST, target) : File.rename(source, target)
      rescue Errno::EXDEV
        FileUtils.copy_entry(source, target, true)
        FileUtils.remove_entry(source)
      end
    end
  end

  def ln(sources, destination, force: false, **options)
    FileUtils.__transfer("ln#{" -f" if force}", sources, destination, options) do |source, target|
      FileUtils.rm_f(target) if force
      File.link(source, target)
    end
  end

  def ln_s(sources, destination, force: false, **options)
    FileUtils.__transfer("ln -s#{"f" if force}", sources, destination, options) do |source, target|
      FileUtils.rm_f(target) if force
      File.symlink(source, target)
    end
  end

  def ln_sf(sources, destination, **) = FileUtils.ln_s(sources, destination, force: true, **)
  def remove_file(path, force = false) = FileUtils.__tolerating(force) { File.delete(path) }

  def remove_entry(root, force = false)
    FileUtils.__tolerating(force) do
      FileUtils.__walk(File.path(root)) do |path|
        FileUtils.__tolerating(force) { File.lstat(path).directory? ? Dir.rmdir(path) : File.delete(path) }
      end
    end
  end

  def rm(paths, force: false, **options)
    FileUtils.__step("rm#{" -f" if force}", paths, options) { |path| FileUtils.remove_file(path, force) }
  end

  def rm_f(paths, **) = FileUtils.rm(paths, force: true, **)

  def rm_r(paths, force: false, **options)
    FileUtils.__step("rm -r#{"f" if force}", paths, options) { |path| FileUtils.remove_entry(path, force) }
  end

  def rm_rf(paths, **) = FileUtils.rm_r(paths, force: true, **)

  def chmod(mode, paths, **options)
    FileUtils.__step("chmod #{Integer === mode ? mode.to_s(8) : mode}", paths, options) do |path|
      File.chmod(FileUtils.__permissions(mode, path), path)
    end
  end

  def chmod_R(mode, paths, **options)
    FileUtils.__step("chmod -R #{Integer === mode ? mode.to_s(8) : mode}", paths, options) do |root|
      FileUtils.__walk(root) { |path| FileUtils.chmod(mode, path) unless File.symlink?(path) }
    end
  end

  def chown(user, group, paths, **options)
    FileUtils.__step("chown", paths, options) { |path| File.chown(user, group, path) }
  end

  def compare_stream(first, second)
    while (part = first.read(1 << 16))
      return false unless part == second.read(1 << 16)
    end
    second.read(1).nil?
  end

  def compare_file(first, second) = File.size(first) == File.size(second) && File.binread(first) == File.binread(second)

  {
    getwd: :pwd, chdir: :cd, mkpath: :mkdir_p, makedirs: :mkdir_p, copy: :cp, move: :mv, link: :ln, symlink: :ln_s,
    remove: :rm, safe_unlink: :rm_f, rmtree: :rm_rf, remove_dir: :remove_entry, remove_entry_secure: :remove_entry,
    identical?: :compare_file, cmp: :compare_file
  }.each { |name, original| module_function alias_method(name, original) }
end

require "fileutils/commands"
