def overdraw(account)
  account.deposit(-1)
rescue StandardError => e
  "Ruby: #{e.message}"
end
