"""The processes that the host starts on a project's own Python."""
