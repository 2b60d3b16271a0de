# An integer directive drops a Float's fraction, whatever its sign.
[1.9, -1.9, -0.5, -1e20].each { |number| puts format("%<n>d %<n>+x %<n>x %<n>05d", n: number) }
