"""Making `import pulumi` mean us."""
