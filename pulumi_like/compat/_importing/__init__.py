"""Makes `import pulumi` give pulumi_like."""
