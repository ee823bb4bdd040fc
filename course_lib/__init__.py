"""Loss functions, and the tools of the course that teaches them."""
