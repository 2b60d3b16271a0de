class Module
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
    self
  end

  def target = @__target
  def inspect = "#<refinement:#{@__target}@#{@__holder}>"
  alias to_s inspect

  private

  def import_methods(*mixins)
    mixins.each do |mixin|
      mixin.instance_methods(false).each { |name| define_method(name, mixin.instance_method(name)) }
    end
    self
  end
end
