"""What the strategies read from a tape: options, a position with its tokens, and play."""
