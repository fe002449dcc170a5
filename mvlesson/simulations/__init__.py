"""The lessons' experiments: intervals counted, assumptions broken, and shrinkage tried."""
