"""What a finished run says about itself, for tests and previews."""
