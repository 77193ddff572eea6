# frozen_string_literal: true

require_relative "frameworks"
require_relative "guard"
require_relative "report"

module Assize
  # Test code: runs its lines, then what it has left uncalled, then its frameworks' classes, and last its `at_exit` blocks.
  class Tests
    def initialize(sample, entry_point, must_check)
      @sample = sample
      @entry_point = entry_point
      @must_check = must_check == "must-check"
      @source = File.read(TESTS)
      @report = Report.new(Assize.take("assize-input"))
      @exit_blocks = []
      @replaced = []
    end

    def load
      keep_exit_blocks
      Guard.watch(@source) { |name| @replaced << name }
      @sample.load
    end

    def run
      frameworks = Frameworks.new(@report)
      frameworks.lend_assertions(@source.scan(/\b(?:assert|refute|flunk)(?:_\w+)?\b/).uniq - [@entry_point])
      give_sample_for_missing_files
      $0 = TESTS
      return unless attempt { @sample.evaluate(@source, TESTS) }

      call_uncalled
      attempt { frameworks.run }
      attempt(&@exit_blocks.pop) until @exit_blocks.empty?
      @report.failed("the sample replaces #{@replaced.first}, which the tests rely on") if @replaced.any?
      @report.close(must_check: @must_check)
    end

    private

    # Gives whether the tests can go on. They may exit themselves, but the sample's exit ends the process.
    def attempt
      yield
      true
    rescue SystemExit => error
      raise unless Assize.in_tests?(error.backtrace)

      said = error.message == "exit" ? "the tests exited with status #{error.status}" : error.message
      @report.failed(said, error.backtrace) unless error.success?
      true
    rescue Exception => error
      @report.raised(error)
      false
    end

    # The frameworks' own hooks would run the sample's tests too, and would not say which test failed.
    def keep_exit_blocks
      blocks = @exit_blocks
      Kernel.define_method(:at_exit) { |&block| block.tap { blocks << block if block.source_location&.first == TESTS } }
    end

    # Tests often start with `require_relative "two_sum"`, and the sample has been loaded already.
    def give_sample_for_missing_files
      @source.scan(%r{^\s*require(?:_relative[ (]+["']|[ (]+["'](?=\.))([\w./-]+?)(?:\.rb)?["']}) do |(name)|
        path = File.expand_path("#{name}.rb", SCRATCH)
        $LOADED_FEATURES << path unless File.exist?(path)
      end
    end

    # A test with a parameter takes the sample's function.
    def call_uncalled
      @source.scan(/^def (test\w*|check\b)/) do |(name)|
        next if @source.scan(/\b#{name}\b/).size > 1 || !Object.private_method_defined?(name)

        test = TOPLEVEL_BINDING.receiver.method(name)
        if test.arity.zero?
          attempt { test.call }
        elsif test.arity == 1 && !@entry_point.empty?
          attempt { test.call(@sample.find(@entry_point).call) }
        end
      end
    end
  end
end
