"""A module of the project that the provider needs, and that is therefore saved with it."""


def record(*words):
    with open("calls.log", "a") as file:
        print(*words, file=file)
