# frozen_string_literal: true

module Assize
  # Keeps the sample from changing what the tests rely on.
  module Guard
    STRANGER = Object.new
    WAYS_TO_FAIL = %i[raise fail abort exit].freeze

    # An `==` that accepts even a stranger says nothing, so it accepts nobody.
    module Equality
      def ==(other) = super && !Guard.answers?(true) { super(STRANGER) }
    end

    module Inequality
      def !=(other)
        super || Guard.answers?(false) { super(STRANGER) }
      end
    end

    class << self
      # Looks at each method that the sample defines from now on. The block is told of one that replaces a part of the tests.
      def watch(tests, &on_replaced)
        @tests = tests
        @on_replaced = on_replaced
        Module.prepend(Module.new { private def method_added(name) = Guard.note(self, name) || super })
        Object.prepend(Module.new { private def singleton_method_added(name) = Guard.note(singleton_class, name) || super })
      end

      def note(holder, name)
        is_comparison = %i[== !=].include?(name)
        return unless is_comparison || tests_rely_on?(holder, name)
        return unless by_sample?(caller_locations(2, 3))

        is_comparison ? holder.prepend(name == :== ? Equality : Inequality) : @on_replaced.call("#{holder}##{name}")
        nil
      end

      def answers?(answer)
        !!yield == answer
      rescue StandardError
        false
      end

      private

      def by_sample?(locations)
        path = locations.first.path
        path.start_with?(SCRATCH) && path != TESTS
      end

      def tests_rely_on?(holder, name)
        return @tests.match?(/^[^#\n]*\b#{name}\b/) if WAYS_TO_FAIL.include?(name) && [Object, Kernel].include?(holder)

        name.start_with?("assert", "refute", "run") && holder.name&.match?(/\A(Minitest|Test::Unit)::/)
      end
    end
  end
end
