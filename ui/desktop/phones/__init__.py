"""The window's side of the phones. Nothing in here is loaded until phones are asked for."""
