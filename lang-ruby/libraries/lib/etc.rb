# A scope runs on one thread and sees no user database, so this has only what scripts can be told.
module Etc
  def self.nprocessors = 1
  def self.getlogin = ENV.fetch("USER", nil)
  def self.systmpdir = "/tmp"
  def self.sysconfdir = "/etc"
end
