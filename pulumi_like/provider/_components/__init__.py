"""Component libraries: Construct and Call, each of which runs the SDK on the caller's monitor."""
