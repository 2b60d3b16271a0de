# Darkens the image toward its corners.
def apply(source, target)
  middle_x, middle_y = source.width / 2.0, source.height / 2.0
  reach = Math.hypot(middle_x, middle_y)
  source.height.times do |y|
    source.width.times do |x|
      light = 1 - ((Math.hypot(x - middle_x, y - middle_y) / reach)**2)
      3.times { |channel| target.set(x, y, channel, (source.get(x, y, channel) * light).round) }
    end
  end
end
