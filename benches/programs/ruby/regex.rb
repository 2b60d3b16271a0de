# Matching, scanning, splitting and substituting in a log.
scale = Integer(ARGV.fetch(0, 1))

ENTRY = %r{\A(?<host>[\d.]+) \[(?<day>\d+)/\w+\] "(?<verb>GET|POST) (?<path>\S+)" (?<status>\d{3})}
lines = Array.new(10_000 * scale) do |i|
  %(10.0.#{i % 256}.#{i % 7} [#{i % 28}/Mar] "#{i.odd? ? "GET" : "POST"} /shop/item_#{i}" #{200 + (i % 3)} u#{i}@a.org)
end
total = lines.sum do |line|
  entry = ENTRY.match(line)
  number = line =~ /item_(\d+)/ ? $1.to_i : 0
  entry[:status].to_i + entry[:path].size + number + line.split(/\s+/).size + (line.match?(/post/i) ? 1 : 0)
end

log = lines.join("\n")
puts "#{total} #{log.scan(/\w+@\w+\.\w+/).size} #{log.gsub(/_(\d)/, '-\1').sum} #{log.gsub(/[A-Z]+/, &:downcase).sum}"
