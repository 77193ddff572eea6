# frozen_string_literal: true

module Assize
  # Reads values. A tuple is an array. A text is a symbol where the sample writes it as one, and never in quotes.
  class Reader
    def initialize(bytes, source)
      @bytes = bytes
      @at = 0
      code = source.scrub.gsub(/^\s*#.*/, "")
      bare = code.gsub(/"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'/) { |text| text.scan(/\#\{[^}]*+\}/).join }
      @keys = symbols_in(bare)
      # The name of a keyword parameter, an attribute or a field is no value that the sample expects.
      @symbols = symbols_in(bare.gsub(/^\s*def .*?(?:\)|$)/) { |head| head.gsub(/\b\w+:/, "") }.gsub(/\battr_.*|Struct\.new.*/, ""))
      @strings = code.scan(/["'](\w+)["'](?!:)/).flatten.to_h { |name| [name, true] }
      @makes_symbols = code.match?(/\b(to_sym|intern)\b/)
    end

    def read
      value = read_plain
      value.is_a?(String) && !@makes_symbols && @symbols[value] && !@strings[value] ? value.to_sym : value
    end

    # Goes to the list of arguments that starts here.
    def seek(at)
      @at = at
      self
    end

    private

    def symbols_in(code) = code.scan(/(?<![:&\w]):(\w+)|\b(\w+):(?!:)/).flatten.compact.to_h { |name| [name, true] }

    def read_plain
      tag = slice(1)
      case tag
      when "i" then count
      when "u" then slice(count).force_encoding(Encoding::UTF_8)
      when "[", "(" then Array.new(count) { read }
      when "N" then nil
      when "T", "F" then tag == "T"
      when "g" then slice(8).unpack1("E")
      when "y" then Complex(*slice(16).unpack("E2"))
      when "D" then slice(count).to_i
      when "s" then slice(count)
      when "<" then Set.new(Array.new(count) { read })
      when "{" then read_hash
      else raise Misfit, "the arguments do not fit the signature: Ruby has no such value"
      end
    end

    def slice(size)
      @at += size
      @bytes.byteslice(@at - size, size)
    end

    def count = slice(4).unpack1("l<")

    def read_hash
      hash = {}
      hash.store(read_plain, read) until @bytes.getbyte(@at) == "0".ord
      @at += 1
      keys = hash.keys
      wants_symbols = keys.all?(String) && keys.any?(&@keys) && keys.none?(&@strings)
      wants_symbols ? hash.transform_keys(&:to_sym) : hash
    end
  end

  # Writes values. A symbol is a text, and a struct is a map. A subclass counts as what its base class holds.
  module Writer
    DEEPEST = 500
    TooDeep = Class.new(StandardError)

    class << self
      def encode(value)
        write(value, "".b, DEEPEST)
      rescue TooDeep
        sized("?", "a value that holds itself, or is nested too deeply", "".b)
      end

      private

      def write(value, out, depth_left)
        raise TooDeep if depth_left.zero?

        case value
        when Integer then value.bit_length < 32 ? out << "i" << [value].pack("l<") : sized("D", value.to_s, out)
        when String then write_text(String.new(value), out)
        when Symbol then write_text(value.name, out)
        when Float then out << "g" << [value].pack("E")
        when NilClass then out << "N"
        when TrueClass then out << "T"
        when FalseClass then out << "F"
        when Array then write_items("[", Array.new(value), out, depth_left)
        when Hash then write_entries(Hash.instance_method(:to_a).bind_call(value), out, depth_left)
        when Complex then out << "y" << value.rectangular.map(&:to_f).pack("E2")
        else write_other(value, out, depth_left)
        end
      end

      def write_other(value, out, depth_left)
        bases = Kernel.instance_method(:class).bind_call(value).ancestors.map(&:name)
        if bases.include?("Set")
          write_items("<", value.to_a, out, depth_left)
        elsif bases.intersect?(%w[Struct Data OpenStruct])
          write_entries(value.to_h.to_a, out, depth_left)
        elsif bases.intersect?(%w[Rational BigDecimal])
          write(value.finite? && value == value.to_i ? value.to_i : value.to_f, out, depth_left)
        else
          sized("?", value.inspect[0, 400].gsub(/:0x\h{8,}/, ""), out)
        end
      end

      def write_text(text, out)
        is_binary = text.encoding == Encoding::BINARY && !text.ascii_only?
        is_binary || !text.valid_encoding? ? sized("s", text, out) : sized("u", text.encode(Encoding::UTF_8), out)
      end

      def write_items(tag, items, out, depth_left)
        out << tag << [items.size].pack("V")
        items.each { |item| write(item, out, depth_left - 1) }
        out
      end

      def write_entries(entries, out, depth_left)
        out << "{"
        entries.each { |entry| entry.each { |part| write(part, out, depth_left - 1) } }
        out << "0"
      end

      def sized(tag, text, out) = out << tag << [text.bytesize].pack("V") << text.b
    end
  end
end
