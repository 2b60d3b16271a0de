"""Jinja2 renders a page with inheritance, macros and filters."""

import sys

import jinja2
from warm import measure

SCALE = int(sys.argv[1])


TEMPLATES = {
    "base": "<h1>{% block title %}Shop{% endblock %}</h1>{% block body %}{% endblock %}",
    "page": """{% extends 'base' %}{% block title %}{{ super() }}: {{ name|title }}{% endblock %}
{% block body %}{% macro price(cents, unit='$') %}{{ unit }}{{ '%.2f'|format(cents / 100) }}{% endmacro %}
{% for item in items|sort(attribute='cents') if item.stock %}
<li class="{{ loop.cycle('odd', 'even') }}">{{ loop.index }}. {{ item.name }} {{ price(item.cents) }}
{{ item.tags|join(', ')|upper }}</li>{% endfor %}{{ items|sum(attribute='cents') }}{% endblock %}""",
}

page = jinja2.Environment(loader=jinja2.DictLoader(TEMPLATES), autoescape=True).get_template("page")
items = [{"name": f"<item {n}>", "cents": n * 37 % 1000, "stock": n % 5, "tags": ["a"]} for n in range(100 * SCALE)]
measure(lambda: len(page.render(name="spring sale", items=items)))
