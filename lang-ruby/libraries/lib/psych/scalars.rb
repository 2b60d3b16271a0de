module Psych
  # What a plain scalar means, by YAML 1.1 as Ruby reads it.
  module Scalars
    WORDS = {
      "" => nil, "~" => nil, "null" => nil,
      "true" => true, "yes" => true, "on" => true, "false" => false, "no" => false, "off" => false,
      ".inf" => Float::INFINITY, "+.inf" => Float::INFINITY, "-.inf" => -Float::INFINITY, ".nan" => Float::NAN
    }.freeze
    INTEGER = /\A[-+]?(?:0b[_,]*[01][01_,]*|0[_,]*[0-7][0-7_,]*|0|[1-9](?:\d|[_,]\d)*|0x[_,]*\h[\h_,]*)\z/
    FLOAT = /\A[-+]?(?:\d[\d_,]*\.\d*|\.\d+)(?:e[-+]\d+)?\z/i
    BASE_60 = /\A[-+]?\d[\d_]*(?::[0-5]?\d){1,2}(?:\.[\d_]*)?\z/
    DATE = /\A\d{4}-(?:1[012]|0?\d)-(?:[12]\d|3[01]|0?\d)\z/
    TIME = /\A(-?\d{4})-(\d\d?)-(\d\d?)(?:t|\s+)(\d\d?):(\d\d):(\d\d(?:\.\d*)?)(?:\s*(z|[-+]\d\d?:?(?:\d\d)?))?\z/i

    class << self
      # Yields the name of any class that it needs beyond the basic ones.
      def read(text, &)
        return WORDS[text.downcase] if text.size <= 5 && WORDS.key?(text.downcase)
        return text unless text.match?(/\A[-+.:\d]/)

        case text
        when INTEGER then Integer(text.delete("_,"))
        when FLOAT then text.delete("_,").to_f
        when BASE_60 then base60(text)
        when /\A:./ then yield("Symbol") && text[1..].sub(/\A(["'])(.*)\1\z/, '\2').to_sym
        else moment(text, &)
        end
      end

      private

      def base60(text)
        parts = text.delete("_+-").split(":").map { |part| text.include?(".") ? part.to_f : part.to_i }
        parts.zip([3600, 60, 1]).sum { |part, unit| part * unit } * (text.start_with?("-") ? -1 : 1)
      end

      def moment(text)
        if text.match?(DATE)
          yield "Date"
          require "date"
          return Date.new(*text.split("-").map(&:to_i), Date::GREGORIAN)
        end

        found = TIME.match(text) or return text
        yield "Time"
        *clock, second, zone = found.captures
        hours, minutes = zone&.scan(/\d\d?/)&.map(&:to_i)
        offset = hours && ("#{zone[0]}1".to_i * ((hours * 3600) + (minutes.to_i * 60)))
        time = Time.new(*clock.map(&:to_i), second.to_r, offset || "UTC")
        zone ? time : time.localtime
      rescue ArgumentError
        text
      end
    end
  end
  private_constant :Scalars
end
