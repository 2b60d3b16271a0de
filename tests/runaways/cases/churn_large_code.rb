# The charge for a source ends when its code is dropped.
# expect: ok
100.times { eval("x = 1 # " + "c" * 1_000_000) }
