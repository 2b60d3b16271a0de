text, kept, total = "", [], 0
for n in range(3000):
    text += "aé€😀"[n % 4] * (n % 3)
    total += len(text) + (ord(text[-1]) + ord(text[len(text) // 2]) if text else 0)
    if n % 700 == 0:
        kept.append(text)
print(total, [(len(old), old[-2:], (old + "x")[-2:], old[len(old) // 3 :][:2]) for old in kept])
