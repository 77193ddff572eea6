# frozen_string_literal: true

# Runs before every program. RubyGems takes most of Ruby's start, so it is off, and the gems' folders are given instead.
$LOAD_PATH.concat(ENV.fetch("ASSIZE_RUBY_PATH", "").split(File::PATH_SEPARATOR))

# What RubyGems would have loaded, and Set, which needs no `require` from Ruby 3.2 on.
{ Gem: "rubygems", Monitor: "monitor", RbConfig: "rbconfig", Set: "set" }.each do |name, feature|
  Object.autoload(name, feature) unless Object.const_defined?(name)
end

module Kernel
  private def gem(*) = true
end

unless Enumerable.method_defined?(:to_set)
  module Enumerable
    def to_set(...) = Set.new(self, ...)
  end
end

require_relative "frames"

# Assize quotes the last line of this form. Ruby's own report is a trace, which may run to thousands of lines.
at_exit do
  next if $!.nil? || $!.is_a?(SystemExit)

  STDERR.puts(Assize.describe($!))
  STDERR.flush
  exit!(1)
end
