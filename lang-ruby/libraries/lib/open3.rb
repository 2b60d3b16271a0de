module Open3
  # Starts a child with pipes for its input and for each of `outputs`, which says which streams share that pipe.
  def self.__start(command, outputs)
    options = Hash === command.last ? command.pop.dup : {}
    options[:in], input = IO.pipe
    readers = outputs.map { |streams| IO.pipe.tap { |_, writer| options[streams] = writer }.first }
    pid = Process.spawn(*command, options)
    waiter = Process.detach(pid)
    waiter.define_singleton_method(:pid) { pid }
    options.values_at(:in, *outputs).each(&:close)
    return [input, *readers, waiter] unless block_given?

    begin
      yield input, *readers, waiter
    ensure
      [input, *readers].each(&:close)
      waiter.join
    end
  end

  def self.__capture(command, outputs, stdin_data: "", binmode: false, **options)
    __start([*command, options], outputs) do |input, *readers, waiter|
      texts = readers.map { |reader| Thread.new { (binmode ? reader.binmode : reader).read } }
      __feed(input, stdin_data.to_s)
      [*texts.map(&:value), waiter.value]
    end
  end

  # In pieces that a pipe has room for, so that the readers get their turns.
  def self.__feed(input, data)
    0.step(data.bytesize - 1, 4096) { |start| IO.select(nil, [input]) && input.write(data.byteslice(start, 4096)) }
  rescue Errno::EPIPE
    nil
  ensure
    input.close
  end

  module_function

  def popen3(*command, &) = Open3.__start(command, %i[out err], &)
  def popen2(*command, &) = Open3.__start(command, %i[out], &)
  def popen2e(*command, &) = Open3.__start(command, [%i[out err]], &)
  def capture3(*command, **) = Open3.__capture(command, %i[out err], **)
  def capture2(*command, **) = Open3.__capture(command, %i[out], **)
  def capture2e(*command, **) = Open3.__capture(command, [%i[out err]], **)
end
