# Orders a graph so that each node follows its children, by Tarjan's algorithm.
module TSort
  class Cyclic < StandardError; end

  class << self
    def tsort(each_node, each_child) = tsort_each(each_node, each_child).to_a
    def strongly_connected_components(nodes, children) = each_strongly_connected_component(nodes, children).to_a

    def tsort_each(each_node, each_child)
      return to_enum(:tsort_each, each_node, each_child) unless block_given?

      each_strongly_connected_component(each_node, each_child) do |group|
        group.size == 1 ? yield(group[0]) : raise(Cyclic, "topological sort failed: #{group.inspect}")
      end
    end

    def each_strongly_connected_component(each_node, each_child, &block)
      return to_enum(:each_strongly_connected_component, each_node, each_child) unless block

      depths = {}
      each_node.call { |node| visit(node, each_child, depths, [], &block) unless depths.key?(node) }
      nil
    end

    def each_strongly_connected_component_from(node, each_child, &block)
      block ? visit(node, each_child, {}, [], &block) : to_enum(__method__, node, each_child)
    end

    private

    # Returns the least depth in `open` that `node` leads back to. A finished node has no depth.
    def visit(node, each_child, depths, open, &block)
      least = depth = depths[node] = open.size
      open << node
      each_child.call(node) do |child|
        reached = depths.fetch(child) { visit(child, each_child, depths, open, &block) }
        least = reached if reached && reached < least
      end
      yield(open.slice!(depth..).each { |member| depths[member] = nil }) if least == depth
      least
    end
  end

  %i[tsort tsort_each strongly_connected_components each_strongly_connected_component].each do |name|
    define_method(name) do |&block|
      TSort.public_send(name, method(:tsort_each_node), method(:tsort_each_child), &block)
    end
  end

  def each_strongly_connected_component_from(node, &)
    TSort.each_strongly_connected_component_from(node, method(:tsort_each_child), &)
  end

  def tsort_each_node = raise(NotImplementedError)
  def tsort_each_child(_node) = raise(NotImplementedError)
end
