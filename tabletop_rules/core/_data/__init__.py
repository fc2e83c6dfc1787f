"""Values as JSON, and JSON read with care."""
