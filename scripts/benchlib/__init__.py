"""What bench-compare and bench-plot share."""
