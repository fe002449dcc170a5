"""Pictures: a still background, and a layer that moves with a slider."""
