import parts.site  # noqa: F401
