require "uri/generic"
