"""The engine's values as transforms and hooks read and edit them."""
