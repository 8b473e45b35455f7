"""What programs call: Outputs, resources, options, invokes, config, transforms, hooks."""
