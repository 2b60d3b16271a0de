require_relative "../support/failure"

p format("%d|%5d|%-5d|%05d|%+d|% d|%.3d", 1, 2, 3, -4, 5, 6, 7), format("%x|%#X|%#o|%08b|%x", 255, 255, 8, 5, -255)
p format("%f|%.2f|%8.3f|%-8.1f|%e|%.2E|%g|%g", 1, 2.345, 3.14159, 2, 12345.678, 0.00012, 1e10, 0.5)
p format("%s|%5s|%-5s|%.2s|%p|%c|%c|%%|%*d", :a, "é", "b", "xyz", "q", 65, "hi", 4, 1), "%2$s %1$s" % %w[a b]
p format("%<a>05.1f and %{b}", a: 1.26, b: "two"), "%d" % "12", "%.1f" % Float::INFINITY
failure { format("%d") }
failure { format("%y", 1) }
failure { format("%{z}", a: 1) }
