import json, pprint, string, textwrap
from fractions import Fraction
data = json.loads('{"a": [1, 2.5e1, null, true], "é": "\\ud83d\\ude00\\n"}')
print(data, json.dumps(data), json.dumps({"b": [], "a": (1,)}, indent=1, sort_keys=True))
try:
    json.loads("[1,")
except ValueError as error:
    print(error)
pprint.pprint({"z": list(range(8)), "a": 1}, width=32)
print(textwrap.wrap("some well-known words, wrapped", 12), string.Template("$a ${b}c").substitute(a=1, b=2), Fraction("1/3") + Fraction(0.5), (0.1).hex())
