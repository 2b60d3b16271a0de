# Prints the class and message of what the block raises.
def failure
  yield
  puts "nothing was raised"
rescue StandardError, ScriptError => e
  puts "#{e.class}: #{e.message}"
end
