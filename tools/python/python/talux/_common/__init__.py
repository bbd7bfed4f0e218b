"""What the two dimensions share. `talux.d2` and `talux.d3` complete its classes."""
