require "optparse"
