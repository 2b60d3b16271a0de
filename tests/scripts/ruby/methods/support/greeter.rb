# frozen_string_literal: true

class Greeter
  def greet(name, *others, mark: "!", &change)
    text = "Hello, #{[name, *others].join(" and ")}#{mark}"
    change ? change.call(text) : text
  end

  def place
    # A comment that makes the method long enough to be put off.
    [__method__, __LINE__, File.basename(__FILE__), binding.local_variables]
  end

  def literal
    # A comment that makes the method long enough to be put off.
    "frozen by the file's comment"
  end

  def letter(name_of_whoever_the_letter_is_for, signature = "a friend of theirs") = <<~TEXT
    Dear #{name_of_whoever_the_letter_is_for}, from #{signature}
  TEXT

  def repeated(_, _)
    # A comment that makes the method long enough to be put off.
    _
  end

  def pairs((first, second))
    # A comment that makes the method long enough to be put off.
    [second, first]
  end

  def define_more
    # A comment that makes the method long enough to be put off.
    def more = self.class.instance_method(:more).owner
  end

  def digits(text)
    # A comment that makes the method long enough to be put off.
    text =~ /(\d+)/ && $1
  end

  def refuse
    # A comment that makes the method long enough to be put off.
    [1].each { raise "no" }
  end
end

class Loud < Greeter
  def greet(name, *, **)
    # A comment that makes the method long enough to be put off.
    super.upcase
  end
end
