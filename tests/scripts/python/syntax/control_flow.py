for n in range(2, 8):
    for d in range(2, n):
        if n % d == 0:
            break
    else:
        print(n, end=" ")
n = 0
while n < 5:
    n += 1
    if n % 2:
        continue
    print(n, end=" ")
else:
    print("done")
print(1 < 2 < 3, 1 < 2 > 3, 0 or "" or [], 1 and "a", not [], "a" if [] else "b", 2 not in [1], None is not None)
