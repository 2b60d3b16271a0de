def handle(request) = "#{Users.name_of(Integer(request)).upcase}!"
