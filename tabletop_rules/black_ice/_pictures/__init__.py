"""A state drawn as text or as SVG."""
