require_relative "../support/failure"

Point = Struct.new(:x, :y)
def shape(value)
  case value
  in Integer | Float => n if n > 0 then [:positive, n]
  in [] then :empty
  in [Integer => first, *rest] then [first, rest]
  in [*, :mark, after, *] then after
  in { name: String => name, **others } then [name, others]
  in { only:, **nil } then only
  in Point(x: 0, y:) then [:axis, y]
  in Point[a, ^a] then :diagonal
  in nil then :nil
  end
end
values = [3, [], [1, 2], %i[a mark b], { name: "n", age: 1 }, { only: 1 }, Point.new(0, 2), Point.new(4, 4), nil]
values.each { |value| p shape(value) }
failure { shape("text") }
{ a: [1, { b: 2 }] } => { a: [_, { b: }] }
p b, (5 in ..4), ({ a: 1 } in {})
