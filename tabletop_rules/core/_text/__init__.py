"""Reading what people type: files, lines, words and facts."""
