module Kernel
  module_function

  def pp(*values)
    values.each { |value| $stdout.write("#{Kernel.__pretty(value, 0, 0)}\n") }
    values.size > 1 ? values : values[0]
  end

  # Breaks what does not fit in 79 columns, after `indent` of them and before `trailing`, into an element per line.
  def __pretty(value, indent, trailing)
    flat = "#{value.inspect}"
    return flat if indent + flat.size + trailing < 80 || !(Array === value || Hash === value) || value.empty?

    value.__unless_recursive(:pretty, nil, flat) do
      lines = value.each_with_index.map do |item, index|
        after = index == value.size - 1 ? trailing + 1 : 1
        Array === value ? Kernel.__pretty(item, indent + 1, after) : Kernel.__pretty_pair(*item, indent + 1, after)
      end
      "#{flat[0]}#{lines.join(",\n#{" " * (indent + 1)}")}#{flat[-1]}"
    end
  end

  def __pretty_pair(key, value, indent, trailing)
    label = Hash.__label(key)
    flat = "#{label} #{value.inspect}"
    return flat if indent + flat.size + trailing < 80

    "#{label}\n#{" " * (indent + 1)}#{__pretty(value, indent + 1, trailing)}"
  end
end
