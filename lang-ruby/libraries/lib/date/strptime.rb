class Date
  def self._strptime(text, format = self <= DateTime ? "%FT%T%z" : "%F")
    parts = Kernel.__strptime(text, format) or return
    parts[:offset] = __zone_offset(parts[:zone]) if parts[:zone]
    parts
  end

  def self.strptime(text = nil, format = self <= DateTime ? "%FT%T%z" : "%F", start = ITALY)
    text ? __from_parts(_strptime(text, format), start) : new
  end
end
