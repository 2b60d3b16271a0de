[[-0.0, 2], [4.0, -2], [-4.0, 2], [-4.0, -2], [4.0, 2], [-4, 2.0], [-3.0, 2]].each do |dividend, divisor|
  p [dividend % divisor, dividend.modulo(divisor), dividend.divmod(divisor)]
end
