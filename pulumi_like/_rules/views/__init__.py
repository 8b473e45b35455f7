"""A resource as rules, hooks and tests read it, and as transforms edit it."""
