at_exit { puts "registered first" }
at_exit { puts "registered second" }
begin
  exit 3
rescue SystemExit => e
  p e.status, e.success?
end
