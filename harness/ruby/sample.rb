# frozen_string_literal: true

module Assize
  # The sample's main file. It shares its local variables with the tests, and is not `$0`, so its main guard is false.
  class Sample
    attr_reader :source

    def initialize(path)
      @path = File.join(SCRATCH, path)
      @source = File.read(@path)
    end

    def load
      $LOADED_FEATURES << @path
      evaluate(@source, @path)
    end

    def evaluate(source, path)
      (@binding ||= TOPLEVEL_BINDING.dup).eval(source, path)
    rescue LocalJumpError => error
      # A file may end early with `return`.
      raise unless error.reason == :return
    end

    # Gives what makes the callable for one call, since each call of a method gets a new instance.
    def find(entry_point)
      *, owner, name = [nil, *entry_point.split(/(?:\.new|\(\))?(?:\.|#|::)/)]
      snake = name.gsub(/(?<=[a-z\d])[A-Z]/) { |letter| "_#{letter}" }.downcase
      [name, "#{name}?", snake, "#{snake}?", "#{snake.delete_prefix("is_")}?", "#{snake}!"].uniq.each do |spelling|
        found = (find_function(spelling) unless owner) || find_method(owner, spelling)
        return found if found
      end
      raise Misfit, "the code defines no function named #{entry_point}"
    end

    private

    def own?(location) = location&.first&.start_with?(SCRATCH) && location.first != TESTS

    def find_function(name)
      main = @binding.receiver
      return -> { main.method(name) } if main.respond_to?(name, true) && own?(main.method(name).source_location)

      value = @binding.local_variable_get(name) if @binding.local_variables.include?(name.to_sym)
      -> { value } if value.is_a?(Proc)
    end

    def find_method(owner, name)
      modules = own_modules(Object).sort_by { |each| each.name == "Solution" ? 0 : 1 }
      modules.select! { |each| each.name.split("::").last == owner } if owner
      modules.each do |holder|
        return -> { holder.method(name) } if holder.respond_to?(name) && own?(holder.method(name).source_location)
        next unless holder.method_defined?(name) && own?(holder.instance_method(name).source_location)

        return -> { (holder.is_a?(Class) ? holder.new : Object.new.extend(holder)).method(name) }
      end
      nil
    end

    def own_modules(parent)
      names = parent.constants(false).select { |name| own?(parent.const_source_location(name)) }
      modules = names.map { |name| parent.const_get(name) }.grep(Module)
      nested = modules.select { |each| parent == Object || each.name.start_with?("#{parent.name}::") }
      modules + nested.flat_map { |each| own_modules(each) }
    end
  end
end
