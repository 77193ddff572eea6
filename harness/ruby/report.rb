# frozen_string_literal: true

module Assize
  # Reports the tests, and keeps count of their checks.
  class Report
    FAILED_CHECKS = %w[Minitest::Assertion Test::Unit::AssertionFailedError].freeze

    def initialize(token)
      @token = token
      @checks = @passes = @failures = @skips = 0
    end

    def passed(checks: 1)
      @checks += checks
      @passes += 1
      Assize.send_frame("Tp")
    end

    def failed(message, backtrace = [])
      send_failure("f", Assize.compose("AssertionError", message, backtrace))
    end

    # What the tests raise themselves is a failed check. Ruby's own errors on their lines, as for a missing method, are not.
    def raised(error)
      return failed(error.message, error.backtrace) if FAILED_CHECKS.include?(error.class.name)

      is_check = error.instance_of?(RuntimeError) && Assize.in_tests?(error.backtrace)
      send_failure(is_check ? "f" : "e", Assize.describe(error))
    end

    def skipped(backtrace)
      Assize.in_tests?(backtrace) ? @skips += 1 : failed("the sample made a test skip", backtrace)
    end

    def refuse(why)
      Assize.send_frame("U", @token, why)
      exit!(0)
    end

    # `must_check` says that the tests can only fail by an assertion that is counted here.
    def close(must_check:)
      refuse("they skip every test.") if @skips.positive? && (@passes + @failures).zero?
      failed("no assertion ran") if must_check && (@checks + @failures).zero?
      Assize.send_frame("Z", @token)
    end

    private

    def send_failure(kind, text)
      @failures += 1
      Assize.send_frame("T", kind, text)
    end
  end
end
