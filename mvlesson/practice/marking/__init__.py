"""Marking: `rule` says what is near enough, `ways` what it may be near, and `script` decides."""
