p Complex(1e200, 1e200) / Complex(1e200, 1e200), Complex(1e-200, 3e-200) / Complex(2e-200, 1e-200)
p Complex(1, 2) / Complex(3, 4), Complex(6, 8) / Complex(3, 4), Complex(1, 2).fdiv(Complex(4, 3))
p Complex(1.0, 2) / Complex(0, 1), Complex(1, 2) / Complex(2, 0)
