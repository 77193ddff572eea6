# frozen_string_literal: true

# Starts a sample. Arguments: the form, the sample's file, the entry point, and for test code whether it must check something.
require_relative "sample"

module Assize
  form, path, *rest = ARGV.shift(ARGV.size)
  require_relative(form == "calls" ? "calls" : "tests")
  driver = (form == "calls" ? Calls : Tests).new(Sample.new(path), *rest)

  begin
    driver.load
  rescue SystemExit
    raise
  rescue Exception => error
    send_frame("X", describe(error))
  else
    send_frame("L")
    driver.run
  end
  STDOUT.flush
  Process.exit!(0)
end
