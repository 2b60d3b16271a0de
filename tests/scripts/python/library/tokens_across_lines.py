import io
import tokenize


def tokens(source):
    return list(tokenize.generate_tokens(io.StringIO(source).readline))


for source in "°C + a‰\n", 'x = """a\n\\"""\fb\n""" + \'c\\\nd\' + \\\n  1\n':
    for token in tokens(source):
        print(tokenize.tok_name[token.type], *map(ascii, token[1:]))

print(tokens('"""' + "line\n" * 20_000 + '"""\n')[0].end, len(tokens("1," * 5_000 + "\n")))
