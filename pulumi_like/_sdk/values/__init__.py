"""Between a program's objects and the plain values that go on the wire."""
