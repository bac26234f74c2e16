"""What a button or a deep link asks for, and the text that carries it."""
