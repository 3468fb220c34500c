"""The care model: its lines, its network and its tuning."""
