"""Draws the table that compare.py prints, read from standard input, as an SVG chart on standard output."""

import argparse
import math
import sys
from html import escape

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
COLOURS = ["#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#009e73", "#cc79a7"]
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 800, 190, 750, 78, 9, 8

Row = tuple[str, list[float]]


def read_table(lines: list[str]) -> tuple[list[str], list[Row]]:
    """Returns the titles of the columns of ratios, and each row's name with those ratios."""
    table = [[cell.strip(" `") for cell in line.strip().split("|")[1:-1]] for line in lines if line.startswith("|")]
    columns = [index for index, title in enumerate(table[0] if table else []) if title.startswith("x ")]
    if not columns or len(table) < 3:
        sys.exit("the input is not a table from compare.py")
    rows = [(row[0], [float(row[column]) for column in columns]) for row in table[2:]]
    return [table[0][column].removeprefix("x ") for column in columns], rows


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def bar(x: float, y: float, width: float, series: int) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{BAR - 1}" fill="{COLOURS[series % len(COLOURS)]}"/>'


def draw(title: str, series: list[str], rows: list[Row]) -> list[str]:
    def power(ratio: float) -> float:
        # The table rounds a very small ratio to zero.
        return math.log2(max(ratio, 0.005))

    powers = [0, *(power(ratio) for _, ratios in rows for ratio in ratios)]
    least, most = math.ceil(min(powers)) - 1, math.floor(max(powers)) + 1
    pitch = BAR * len(series) + GAP
    bottom = TOP + pitch * len(rows)

    def place(exponent: float) -> float:
        return LEFT + (RIGHT - LEFT) * (exponent - least) / (most - least)

    size = f'width="{WIDTH}" height="{bottom + 10}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" role="img">',
        f'<title>{escape(title)}</title><rect {size} fill="white"/>',
        text(10, 22, title, 'font-size="15" font-weight="bold"'),
    ]
    for index, name in enumerate(series):
        x = 10 + index * (WIDTH - 20) / max(len(series), 4)
        parts += [bar(x, 36, 16, index), text(x + 22, 44, name)]
    for exponent in range(least, most + 1):
        x, label = place(exponent), f"{2**exponent}x" if exponent >= 0 else f"1/{2**-exponent}"
        parts.append(f'<path d="M{x:.1f} {TOP - 6}V{bottom}" stroke="{"#ddd" if exponent else "black"}"/>')
        parts.append(text(x, TOP - 10, label, 'text-anchor="middle"'))
    for row, (name, ratios) in enumerate(rows):
        top = TOP + row * pitch
        parts.append(text(LEFT - 30, top + (pitch - GAP) / 2 + 4, name, 'text-anchor="end"'))
        for index, ratio in enumerate(ratios):
            y, start, end = top + index * BAR, place(0), place(power(ratio))
            x, anchor = (end + 3, "start") if ratio >= 1 else (end - 3, "end")
            parts.append(bar(min(start, end), y, abs(end - start), index))
            parts.append(text(x, y + BAR - 2, f"{ratio:.2f}", f'font-size="9" text-anchor="{anchor}"'))
    return [*parts, "</svg>"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("title", nargs="?", default="How many times as fast dlr is")
    print(*draw(parser.parse_args().title, *read_table(sys.stdin.readlines())), sep="\n")


main()
