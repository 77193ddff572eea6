# frozen_string_literal: true

module Assize
  # Runs the tests' Minitest and Test::Unit classes, and lends the assertions of both to tests that call them bare.
  # Tests that the sample brings with it are left out.
  class Frameworks
    def initialize(report)
      @report = report
    end

    # A method that the tests define themselves takes the place of one of these.
    def lend_assertions(names)
      frameworks = self
      names.each do |name|
        Object.define_method(name) { |*arguments, &block| frameworks.assert_bare(name, arguments, block) }
        Object.send(:private, name)
      end
    end

    def assert_bare(name, arguments, block)
      holder = minitest_assertions.respond_to?(name) ? minitest_assertions : test_unit_assertions
      @report.refuse("neither they nor Minitest nor Test::Unit define #{name}.") unless holder.respond_to?(name)
      holder.public_send(name, *arguments, &block).tap { @report.passed }
    rescue Exception => error
      raise unless Report::FAILED_CHECKS.include?(error.class.name)

      @report.raised(error)
    end

    def run
      run_minitest if defined?(Minitest::Test)
      run_test_unit if defined?(Test::Unit::TestCase)
    end

    def self.own_test?(holder, name) = holder.instance_method(name).source_location&.first == TESTS

    private

    def minitest_assertions
      require "minitest"
      @minitest_assertions ||= Struct.new(:assertions).new(0).extend(Minitest::Assertions)
    end

    def test_unit_assertions
      require "test/unit/assertions"
      @test_unit_assertions ||= Object.new.extend(Test::Unit::Assertions)
    end

    def run_minitest
      Minitest::Runnable.runnables.each do |holder|
        names = holder.public_instance_methods.grep(/\Atest_/).select { |name| Frameworks.own_test?(holder, name) }
        names.sort_by { |name| holder.instance_method(name).source_location.last }.each do |name|
          note_minitest(holder.new(name.to_s).run)
        end
      end
    end

    def note_minitest(result)
      failure = result.failure
      return @report.passed(checks: result.assertions) unless failure
      return @report.skipped(failure.backtrace) if result.skipped?

      @report.raised(failure.error)
    end

    def run_test_unit
      require "test/unit/autorunner"
      Test::Unit::AutoRunner.run(false, nil, %w[--verbose=silent --order=defined]) do |runner|
        runner.filters << ->(test) { false unless Frameworks.own_test?(test.class, test.method_name) }
        runner.listeners << TestUnitListener.new(@report)
      end
    end
  end

  # Passes the events of Test::Unit's own runner on to the report.
  class TestUnitListener
    def initialize(report)
      @report = report
    end

    def attach_to_mediator(mediator)
      mediator.add_listener(Test::Unit::TestCase::STARTED) { @checks, @is_reported = 0, false }
      mediator.add_listener(Test::Unit::TestResult::PASS_ASSERTION) { @checks += 1 }
      mediator.add_listener(Test::Unit::TestResult::FAULT) { |fault| note(fault) }
      mediator.add_listener(Test::Unit::TestCase::FINISHED) { @report.passed(checks: @checks) unless @is_reported }
    end

    private

    def note(fault)
      case fault
      when Test::Unit::Notification then return
      when Test::Unit::Error then @report.raised(fault.exception)
      when Test::Unit::Failure then @report.failed(fault.message.sub(/\n+(folded )?diff:.*/m, ""), fault.location)
      else @report.skipped(fault.location)
      end
      @is_reported = true
    end
  end
end
