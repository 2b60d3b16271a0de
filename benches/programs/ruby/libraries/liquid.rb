# Parsing and rendering a shop's page with Liquid.
require "liquid"
require_relative "warm"

scale = Integer(ARGV.fetch(0, 1))

PAGE = <<~LIQUID.freeze
  <h1>{{ shop.name | upcase }}</h1>
  {% assign total = 0 %}
  {% for product in products %}
    <div class="{% cycle 'odd', 'even' %}" id="p{{ forloop.index }}">
      <h2>{{ product.title | capitalize | escape }}</h2>
      {% if product.price > 50 and product.available %}<b>{{ product.price | times: 0.9 | round: 2 }}</b>
      {% elsif product.tags contains 'sale' %}{{ product.price | minus: 1 }}{% else %}Sold out{% endif %}
      <p>{{ product.description | strip_html | truncatewords: 6 }}</p>
      {% capture tags %}{{ product.tags | sort | join: ', ' }}{% endcapture %}{{ tags | prepend: 'Tags: ' }}
      {% case product.kind %}{% when 'book' %}Read{% when 'game' %}Play{% else %}Use{% endcase %}
      {% assign total = total | plus: product.price %}
    </div>
  {% endfor %}
  {{ total }} for {{ products | map: 'title' | size }}
LIQUID

products = Array.new(50 * scale) do |i|
  { "title" => "product <#{i}>", "price" => i % 100, "available" => i.odd?, "kind" => %w[book game tool][i % 3],
    "tags" => %w[new sale gift].first(i % 4), "description" => "A <em>very</em> fine thing, number #{i}, made to last" }
end
data = { "shop" => { "name" => "Corner shop" }, "products" => products }
measure { Liquid::Template.parse(PAGE).render!(data).sum }
