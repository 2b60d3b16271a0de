versions = %w[1.10 1.2 1.2.0.rc1 1.2.a 1.2-beta 0.9.9 2 1.2.1].map { |text| Gem::Version.new(text) }
p versions.sort.map(&:to_s), versions.map { _1.bump.to_s }, versions.map { _1.release.to_s }
p versions.map(&:canonical_segments), versions[0], versions[1] == Gem::Version.new("1.2.0"), versions[0] > "1.9"
[["~> 1.2"], ["~> 1.2.0"], [">= 1", "!= 1.10"], ["1.2"], []].each do |conditions|
  requirement = Gem::Requirement.new(*conditions)
  p [requirement.to_s, versions.grep(requirement).map(&:to_s)]
end
p Gem.win_platform?, Gem.ruby_version >= Gem::Version.new("3.4"), Gem::Version.correct?("x")
begin
  gem "no-such-gem-anywhere"
rescue Gem::LoadError => e
  p e.class
end
