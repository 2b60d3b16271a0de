# encoding: binary

p "\xff".encoding, "é".size, "\u00e9".encoding
