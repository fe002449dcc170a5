"""The symbols and facts of the derivations, in families. A derivation keeps to one family."""
