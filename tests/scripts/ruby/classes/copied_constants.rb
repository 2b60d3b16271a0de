require_relative "../support/failure"

module Original
  SHOWN = 1
  HIDDEN = 2
  private_constant :HIDDEN
end
Copy = Original.dup
p Copy.constants
failure { Copy::HIDDEN }
