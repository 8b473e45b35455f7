"""Programs of the size that people really have. Importing one declares its resources."""
