# IO has these methods already.
