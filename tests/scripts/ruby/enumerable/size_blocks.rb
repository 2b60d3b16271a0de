# The block of `to_enum` keeps its own self, and gets the arguments.
class Pages
  def initialize = @count = 5
  def each_page = [1].to_enum(:each_slice, 2) { |length| @count * length }
end
p Pages.new.each_page.size
p Enumerator.new(-> { 3 }) { |out| out << 1 }.size, (1..7).lazy.each_slice(2).size
