"""What answers in place of providers: plugins, mocks and placeholders."""
