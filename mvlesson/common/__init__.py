"""Small modules that several packages share. None of them imports one of those packages."""
