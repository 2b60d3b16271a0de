# Layers of settings in YAML: merged, expanded, compared and written out again.
require "digest"
require "json"
require "ostruct"
require "yaml"

scale = Integer(ARGV.fetch(0, 1))

def merged(base, other) = base.merge(other) { |_, old, new| old.is_a?(Hash) ? merged(old, new) : new }

def leaves(value, path = [], &)
  case value
  when Hash then value.each { |key, item| leaves(item, path + [key], &) }
  when Array then value.each_with_index { |item, index| leaves(item, [*path, index], &) }
  else yield path.join("."), value
  end
end

def expanded(value, names)
  case value
  when Hash then value.transform_values { |item| expanded(item, names) }
  when Array then value.map { |item| expanded(item, names) }
  when String then value.gsub(/\$\{([\w.]+)\}/) { names.fetch($1) }
  else value
  end
end

base = YAML.safe_load(<<~YAML)
  service: { name: shop, port: 8080, debug: false }
  database:
    url: "postgres://${service.name}:5432/main"
    pool: { size: 5, timeout: 2.5 }
  workers:
    - { queue: mail, threads: 2 }
    - { queue: "${service.name}-jobs", threads: 8 }
YAML

digests = Array.new(250 * scale) do |i|
  layer = YAML.safe_load("service:\n  name: shop#{i}\n  tags: [a, b, c#{i}]\ndatabase:\n  pool:\n    size: #{i % 20}\n")
  settings = merged(base, layer)
  settings = expanded(settings, to_enum(:leaves, settings).to_h)
  changes = to_enum(:leaves, settings).to_a - to_enum(:leaves, base).to_a
  view = JSON.parse(settings.to_json, object_class: OpenStruct)
  Digest::SHA256.hexdigest("#{settings.to_yaml}#{changes.inspect}#{view.database.pool.size}")
end
puts Digest::MD5.hexdigest(digests.join)
