# frozen_string_literal: true

# Sends frames, and puts what was raised into words.
module Assize
  SCRATCH = Dir.pwd
  TESTS = File.join(SCRATCH, "assize-tests.rb")
  LONGEST_MESSAGE = 1000

  # The sample lacks its function, or the arguments do not suit it. The message stands by itself.
  class Misfit < StandardError; end

  class << self
    def send_frame(*parts)
      @channel ||= IO.for_fd(3, "wb").tap { |channel| channel.sync = true }
      frame = parts.map(&:b).join
      @channel.write([frame.bytesize].pack("V"), frame)
    end

    # Reads a file that the sample must not see.
    def take(path)
      File.binread(path).tap { File.delete(path) }
    end

    def describe(error, kind = error.class.name)
      return error.message if error.is_a?(Misfit)
      return describe_syntax(error) if error.is_a?(SyntaxError)

      compose(kind, error.message, error.backtrace)
    end

    def compose(kind, message, backtrace)
      message = message.to_s[0, LONGEST_MESSAGE].scrub.gsub("#{SCRATCH}/", "").strip.gsub(/\s*\n\s*/, " ")
      "#{kind}: #{message}#{place_in(backtrace || [])}"
    end

    # Whether the innermost line that is not a library's or the harness's is in the tests.
    def in_tests?(backtrace)
      own_lines(backtrace || []).first&.start_with?(TESTS)
    end

    private

    def own_lines(backtrace)
      backtrace.lazy.select { |line| line.start_with?(SCRATCH) || line.match?(/\A[\w.-][^:]*\.rb:/) }
    end

    # The call of the tests' own `assert_equal` says more than the line inside it.
    def place_in(backtrace)
      place = own_lines(backtrace).find { |line| !line.match?(/assize-tests\.rb:\d+:in .(\w+#)?(assert|expect|check.)/) }
      return "" unless place

      line = place[/:(\d+)(:|\z)/, 1].to_i
      return " (line #{line})" unless place.start_with?(TESTS)

      " (line #{line} of the tests: #{File.readlines(TESTS)[line - 1].to_s.strip[0, LONGEST_MESSAGE]})"
    end

    # From Ruby 3.4 on, the first line only counts the errors, and a caret marks each below.
    def describe_syntax(error)
      path, line, first = error.message.scrub.match(/^(.*?):(\d+): (?:syntax error, )?(.*)/)&.captures
      return "SyntaxError: #{error.message[0, LONGEST_MESSAGE]}" unless line

      "SyntaxError: #{error.message.scrub[/\| +\^~* (.+)/, 1] || first} (line #{line}#{" of the tests" if path == TESTS})"
    end
  end
end
