# frozen_string_literal: true

require_relative "wire"

module Assize
  # Argument lists: calls the sample's function, and sends plain values back.
  class Calls
    def initialize(sample, entry_point)
      @sample = sample
      @entry_point = entry_point
      @input = Assize.take("assize-input")
      @marker = Assize.take("assize-observe") if File.exist?("assize-observe")
    end

    def load
      @sample.load
      @make_callable = @sample.find(@entry_point)
      mark_output
    end

    def run
      reader = Reader.new(@input, @sample.source)
      at = 0
      while at < @input.bytesize
        call(reader.seek(at + 4))
        at += 4 + @input.unpack1("V", offset: at)
      end
    end

    private

    def call(reader)
      arguments = []
      frame = begin
        arguments = reader.read
        time(@make_callable.call, arguments)
      rescue SystemExit
        raise
      rescue Exception => error
        ["E", Assize.describe(error)]
      end
      if @marker
        mark_output
        Assize.send_frame("A", Writer.encode(arguments))
      end
      Assize.send_frame(*frame)
    end

    def time(callable, arguments)
      positional, keywords = split_keywords(callable.parameters, arguments)
      began = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      result = callable.call(*positional, **keywords)
      ["V", [Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - began].pack("E"), Writer.encode(result)]
    end

    # An argument list has no keywords. What is left over after the positional parameters goes to those, by name or in order.
    def split_keywords(parameters, arguments)
      names = parameters.filter_map { |kind, name| name if %i[key keyreq].include?(kind) }
      room = parameters.count { |kind, _| %i[req opt].include?(kind) }
      extra = arguments.drop(room)
      return [arguments, {}] if extra.empty? || extra.size > names.size || parameters.assoc(:rest)

      named = extra.first.transform_keys { |key| key.to_s.to_sym } if extra.size == 1 && extra.first.is_a?(Hash)
      is_by_name = named&.any? && (named.keys - names).empty?
      [arguments.take(room), is_by_name ? named : names.take(extra.size).zip(extra).to_h]
    end

    def mark_output
      return unless @marker

      STDOUT.write(@marker)
      STDOUT.flush
    end
  end
end
