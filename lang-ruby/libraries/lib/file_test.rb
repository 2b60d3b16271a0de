# File's questions about a path, as module functions.
module FileTest
  %i[
    blockdev? chardev? directory? empty? executable? exist? file? identical? owned? pipe? readable? size size? socket?
    sticky? symlink? world_readable? world_writable? writable? zero?
  ].each { |name| module_function define_method(name) { |*paths| File.public_send(name, *paths) } }
end
