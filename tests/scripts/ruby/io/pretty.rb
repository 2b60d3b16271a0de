rows = Array.new(3) { |n| { id: n, name: "name #{n}" * 3, tags: %w[alpha beta gamma delta epsilon] * (n + 1) } }
pp rows, [1, 2], { "key" => "v" * 80 }
