"""`set_mocks` and `@test`, for tests that were written for the official package."""
