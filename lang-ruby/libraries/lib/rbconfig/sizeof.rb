require "rbconfig"

module RbConfig
  directives = { "char" => "c", "short" => "s", "int" => "i", "long" => "l!", "long long" => "q", "void*" => "j",
                 "size_t" => "J", "float" => "f", "double" => "d", "int32_t" => "l", "int64_t" => "q" }
  SIZEOF = directives.transform_values { |directive| [0].pack(directive).bytesize }.freeze

  bits = { "FIXNUM" => 63, "CHAR" => 8, "SHRT" => 16, "INT" => 32, "LONG" => 8 * SIZEOF["long"], "LLONG" => 64 }
  LIMITS = bits.flat_map do |name, count|
    [["#{name}_MAX", (1 << (count - 1)) - 1], ["#{name}_MIN", -1 << (count - 1)], ["U#{name}_MAX", (1 << count) - 1]]
  end.to_h.except("UFIXNUM_MAX").freeze
end
