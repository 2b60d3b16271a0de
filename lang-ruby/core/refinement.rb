class Module
  def self.used_refinements = __activations.flat_map(&:values).uniq
  def self.used_modules = used_refinements.map(&:__holder).uniq

  def refinements = __refinements.values
  def __refinements = (@__refinements ||= {})

  private

  def refine(target, &block)
    raise ArgumentError, "no block given" unless block
    raise TypeError, "wrong argument type #{target.class} (expected Class or Module)" unless Module === target

    refinement = (__refinements[target] ||= Refinement.allocate.__refining(target, self))
    refinement.module_exec(&Module.__with_refinements(block, __refinements))
    refinement
  end

  def using(mod)
    Module.__check_mixins([mod])[0].ancestors.reverse_each { |ancestor| Module.__activate(ancestor.__refinements) }
    self
  end
end

class Refinement
  def __refining(target, holder)
    @__target = target
    @__holder = holder
    @__description = "#<refinement:#{target}@#{holder}>"
    self
  end

  def target = @__target
  def __holder = @__holder
  def include(*) = raise(TypeError, "Refinement#include has been removed")
  def prepend(*) = raise(TypeError, "Refinement#prepend has been removed")

  undef append_features, prepend_features, extend_object

  def __import(method)
    unless method.source_location
      raise ArgumentError, "Can't import method which is not defined with Ruby code: #{method.owner}##{method.name}"
    end

    define_method(method.name, method)
  end

  private

  def import_methods(*mixins)
    Module.__check_mixins(mixins).each do |mixin|
      if mixin.ancestors.size > 1
        Kernel.__warn_here("#{mixin} has ancestors, but Refinement#import_methods doesn't import their methods")
      end
      mixin.instance_methods(false).each { |name| __import(mixin.instance_method(name)) }
    end
    self
  end
end
