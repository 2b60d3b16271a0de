module Deferred
  VALUE = :loaded
end
