# Gives one input to one parser. A method returns false if a round trip changed a value.

%w[json yaml].each { |library| require library }

module Parsers
  VALUES = [0, -7, 2**70, 1.5, -0.0, 1e300, Float::NAN, 1r / 3, "é€😀", "a\xFF".b, :a, nil, { a: 1 }].freeze
  ENCODINGS = %w[UTF-8 UTF-16LE UTF-16 UTF-32BE Shift_JIS EUC-JP ISO-8859-1 BINARY].freeze

  class << self
    def percent(text, data) = format(text, *chosen(data))
    def packing(text, data) = try_each(-> { chosen(data).pack(text) }, -> { data.unpack(text).pack(text) })
    def clock(text, data) = Time.at(data.b.ljust(5).unpack1("l") * 999, in: "-03:30").strftime(text)
    def letters(text, data) = try_each(-> { data.tr(text, data) }, -> { data.squeeze(text) }, -> { text.succ })

    def number(text, data)
      try_each(-> { Integer(text, data.size) }, -> { text.to_r }, -> { text.to_c }, -> { text.undump })
      Float(text).then { |value| !value.finite? || Float(value.to_s).eql?(value) }
    end

    def regex(text, data)
      pattern = Regexp.new(text, data.bytesize % 8)
      try_each(-> { data.gsub(pattern, data) }, -> { data.rindex(pattern) }, -> { data.b.split(pattern) })
      [pattern.inspect, pattern.to_s, pattern.match(data)&.then { |found| [found.inspect, found.offset(0)] }]
    end

    def json_text(text, _)
      written = JSON.generate(JSON.parse(text))
      JSON.generate(JSON.parse(written)) == written
    end

    def yaml(text, _) = YAML.dump(YAML.unsafe_load(text))
    def marshal(text, _) = Marshal.load(text).then { |value| [value.inspect, Marshal.dump(value)] } # rubocop:disable Security/MarshalLoad

    def codec(text, data)
      from, to = [0, 1].map { |index| ENCODINGS[data.getbyte(index).to_i % ENCODINGS.size] }
      text.force_encoding(from)
      try_each(-> { text.inspect }, -> { text.scrub.chars }, -> { text.reverse.upcase }, -> { text.dump.undump })
      text.encode(to, invalid: :replace, undef: :replace)
    end

    private

    def chosen(data) = data.bytes.first(8).map { |byte| VALUES[byte % VALUES.size] }

    def try_each(*calls)
      calls.each do |call|
        call.call
      rescue StandardError
        nil
      end
    end
  end
end

NAMES = Parsers.singleton_methods.map(&:to_s).freeze

def attempt(name, *texts)
  !NAMES.include?(name) || Parsers.public_send(name, *texts.map { |text| text.dup.force_encoding("UTF-8") }) != false
end
