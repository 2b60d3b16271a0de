module Gem
  module Deprecate
    class << self
      attr_writer :skip

      def skip = @skip || false
    end

    def skip_during
      was_skipping = Deprecate.skip
      Deprecate.skip = true
      yield
    ensure
      Deprecate.skip = was_skipping
    end

    def deprecate(name, replacement, year, month)
      original = instance_method(name)
      advice = replacement == :none ? " with no replacement" : "; use #{replacement} instead"
      note = "is deprecated#{advice}. It will be removed on or after #{year}-#{format("%02d", month)}."
      define_method(name) do |*args, **options, &block|
        title = Module === self ? "#{self}.#{name}" : "#{self.class}##{name}"
        place = caller_locations(1, 1)[0]
        warn "NOTE: #{title} #{note}\n#{title} called from #{place.path}:#{place.lineno}." unless Deprecate.skip
        original.bind_call(self, *args, **options, &block)
      end
    end
    module_function :skip_during, :deprecate
  end
end
