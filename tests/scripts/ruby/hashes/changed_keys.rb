# A key that has changed since it was stored is still transformed and deleted.
key = [1]
table = { key => 1, other: 2 }
key << 2
p table.transform_values(&:succ), table.transform_values!(&:pred)
p(table.delete_if { |_, value| value == 0 })

table = { a: 1, b: 2, c: 3 }
p(table.delete_if { |name, _| table.delete(name) if name != :b })
