"""Long texts are converted in pieces and indexed through a table, with the results that short ones give."""

for unit in "ΟΔΟΣ Σα ", "ßİ€", "aé\ud800":
    text = unit * 30_000
    print([getattr(text, name)() == getattr(unit, name)() * 30_000 for name in ("lower", "upper", "casefold")])

text = "".join(letter * length for length in (1, 63, 64, 65, 300) for letter in "aé€🙂")
characters = list(text)
print(all(text[index] == characters[index] for index in range(-len(text), len(text))), text[7::331])

formula, names = compile("a + b", "<formula>", "eval"), {"a": 1, "b": 2}
print([eval(formula, names), eval(formula, {"a": "x", "b": "y"}), eval(formula, names, {"a": 5}), eval(formula, names)])
