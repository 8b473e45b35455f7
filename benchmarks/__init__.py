"""The same programs on the official SDK, on ours and on bare grpcio. See docs/performance.md."""
