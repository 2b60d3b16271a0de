# A text made of one long part many times over is refused before it is filled.
# expect: memory
text = "a" * 20_000_000
eval('f"' + "{text}" * 5000 + '"')
