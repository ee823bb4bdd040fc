"""Building the course as a website, and serving it."""
