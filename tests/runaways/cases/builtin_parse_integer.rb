# Reading an integer of many digits can be stopped.
# expect: timeout
loop { ("7" * 6_000_000).to_i }
