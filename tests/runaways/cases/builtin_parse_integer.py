# Reading an integer of many digits can be stopped.
# expect: timeout
import sys
sys.set_int_max_str_digits(0)
while True:
    int("7" * 6_000_000)
